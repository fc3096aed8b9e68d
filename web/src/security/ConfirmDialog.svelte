<script lang="ts">
  import { explainLock } from '../account/lock';
  import { visitProvider } from '../account/provider';
  import { session } from '../account/session.svelte';
  import { confirm } from '../api/client';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { twoStep, close }: { twoStep: boolean } & Closable = $props();
  let typed = $state('');

  async function submit() {
    if (session.user.hasPassword) await confirm({ password: typed });
    else if (twoStep) await confirm({ totp: typed }).catch(explainLock);
    else return visitProvider('confirm');
    close(true);
  }
</script>

<Dialog title={t.confirmTitle} {close}>
  <Form {submit} action={t.confirm} cancel={close}>
    <p class="muted">{t.confirmText}</p>
    {#if session.user.hasPassword}
      <Field label={t.password} type="password" autocomplete="current-password" required bind:value={typed} />
    {:else if twoStep}
      <Field
        label={t.anyCode}
        hint={t.anyCodeHint}
        autocapitalize="off"
        autocomplete="one-time-code"
        required
        maxlength={100}
        bind:value={typed}
      />
    {:else}
      <p class="muted">{t.confirmAtProvider}</p>
    {/if}
  </Form>
</Dialog>
