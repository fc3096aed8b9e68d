<script lang="ts">
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { codes, close }: { codes: string[] } & Closable = $props();
  const file = $derived(`data:text/plain,${encodeURIComponent(`${location.host}\n\n${codes.join('\n')}\n`)}`);
</script>

<Dialog title={t.recoveryCodes} {close} secret>
  <Form submit={() => close(true)} action={t.done}>
    <p class="muted">{t.recoveryText}</p>
    <ul class="small">
      {#each codes as code (code)}<li>{code}</li>{/each}
    </ul>
    <a class="link" href={file} download="albumen-recovery-codes.txt">{t.download}</a>
  </Form>
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(19ch, 1fr));
    gap: 6px 10px;
    padding: 14px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
    font-family: ui-monospace, monospace;
    text-align: center;
    user-select: all;
  }
  a {
    justify-self: start;
  }
</style>
