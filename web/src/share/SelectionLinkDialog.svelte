<!-- A new link that the browser wouldn't pass on by itself. -->
<script lang="ts">
  import { Share2 } from 'lucide';
  import CopyField from '../security/CopyField.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { t } from './messages';
  import { openShareSheet } from './selection';

  let { url, title, close }: { url: string; title: string } & Closable = $props();

  async function share() {
    if (await openShareSheet(url, title)) close(true);
  }
</script>

<Dialog title={t.linkReady} {close}>
  <p class="muted">{t.selectionLinkText}</p>
  <CopyField label={t.link} value={url} />
  {#if 'share' in navigator}<Button kind="primary" icon={Share2} onclick={share}>{t.share}</Button>{/if}
</Dialog>
