<script lang="ts">
  import { enableTotp, problemOf, renewRecoveryCodes, type TotpSetup } from '../api/client';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { confirmed } from './confirmed';
  import { t } from './messages';
  import { codesUnseen, requestCodes } from './secrets';

  let { setup, close }: { setup: TotpSetup } & Closable<string[]> = $props();
  let code = $state('');

  async function enable() {
    try {
      return await requestCodes(() => enableTotp({ code }));
    } catch (error) {
      // An earlier try went through, and only its answer was lost.
      if (problemOf(error)?.code === 'totp_enabled' && codesUnseen()) return requestCodes(renewRecoveryCodes);
      throw error;
    }
  }

  async function submit() {
    const enabled = await confirmed(enable);
    if (enabled) close(enabled.result);
  }
</script>

<Dialog title={t.totp} {close}>
  <Form {submit} action={t.turnOn} cancel={close}>
    <p class="muted">{t.scan}</p>
    <img src="data:image/png;base64,{setup.qrCode}" alt={t.qrCode} width="200" height="200" />
    <a class="link small narrow-only" href={setup.uri}>{t.openApp}</a>
    <p class="small">{t.setupKey}<code>{setup.secret.replace(/.{4}(?!$)/g, '$& ')}</code></p>
    <Field label={t.code} inputmode="numeric" autocomplete="one-time-code" required maxlength={100} bind:value={code} />
  </Form>
</Dialog>

<style>
  img,
  a {
    justify-self: center;
  }
  code {
    display: block;
    margin-top: 6px;
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
    font-family: ui-monospace, monospace;
    user-select: all;
  }
  /* Scanners need a light margin, in the dark theme too. */
  img {
    padding: 10px;
    border-radius: var(--radius);
    background: #fff;
  }
</style>
