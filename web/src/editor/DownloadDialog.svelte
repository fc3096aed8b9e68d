<script lang="ts">
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { t } from './messages';

  let { close }: Closable<'edited' | 'original'> = $props();
</script>

<Dialog title={t.downloadTitle} {close}>
  <p>{t.downloadText}</p>
  <div class="row">
    <Button onclick={() => close('original')}>{t.downloadOriginal}</Button>
    <Button kind="primary" onclick={() => close('edited')}>{t.downloadEdited}</Button>
  </div>
</Dialog>

<style>
  div {
    justify-content: end;
  }
</style>
