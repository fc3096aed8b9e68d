<script lang="ts">
  import { change } from '../account/session.svelte';
  import { forgetMissingFiles, listFolders, listMissingFiles, type MissingFile } from '../api/client';
  import { formatBytes } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { confirm, type Closable } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { t } from './messages';

  let { id, close }: { id: string } & Closable = $props();

  let later = $state.raw<{ items: MissingFile[]; nextCursor?: string }>();

  async function showMore(cursor: string) {
    const page = await listMissingFiles(id, { cursor });
    later = { ...page, items: [...(later?.items ?? []), ...page.items] };
  }

  // It is read again at the yes, since a scan may have added to the list meanwhile.
  async function question() {
    const count = (await listFolders()).items.find((folder) => folder.id === id)?.missing ?? 0;
    const run = () => change(forgetMissingFiles(id));
    return { title: t.forgetTitle(count), text: t.forgetText(count), action: t.forget, danger: true, run };
  }

  async function forget() {
    if (await confirm(question)) close(true);
  }
</script>

<Dialog title={t.missingTitle} {close}>
  <p class="muted">{t.missingText}</p>
  <Loaded load={() => listMissingFiles(id)}>
    {#snippet children(first)}
      {const cursor = $derived((later ?? first).nextCursor)}
      <ul class="small">
        {#each [...first.items, ...(later?.items ?? [])] as { path, size }, at (at)}
          <li class="row"><span class="grow">{path}</span><span class="muted size">{formatBytes(size)}</span></li>
        {/each}
      </ul>
      <div class="row">
        {#if cursor}<Button onclick={() => showMore(cursor)}>{t.showMore}</Button>{/if}
        <Button kind="danger" onclick={forget}>{t.forget}</Button>
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  li {
    padding: 4px 0;
    overflow-wrap: anywhere;
  }
  .size {
    white-space: nowrap;
  }
</style>
