<!-- The files that the same picture was uploaded as before it was retagged. -->
<script lang="ts">
  import { Download, History, Trash2 } from 'lucide';
  import { change } from '../account/session.svelte';
  import { createDownload, deleteEarlierFiles, type Medium } from '../api/client';
  import { formatBytes } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import { confirm } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import { save } from '../ui/save';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';

  let { medium }: { medium: Medium } = $props();
  const files = $derived(medium.earlierFiles ?? []);

  const download = async () => save((await createDownload({ ids: files.map(({ id }) => id) })).url);

  async function remove() {
    const { id } = medium;
    const asked = { title: t.deleteEarlier, text: t.deleteEarlierText, action: t.deleteEarlier, danger: true };
    if (await confirm(asked)) await change(deleteEarlierFiles(id));
  }
</script>

<Icon icon={History} />
<div class="grow">
  <p>{t.earlierFiles(files.length)}</p>
  <p class="small muted">{formatBytes(files.reduce((sum, { size }) => sum + size, 0))}</p>
</div>
<Button icon={Download} label={t.downloadEarlier} onclick={() => attempt(download)} />
<Button icon={Trash2} label={t.deleteEarlier} onclick={() => attempt(remove)} />
