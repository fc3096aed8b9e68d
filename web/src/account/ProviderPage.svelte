<!-- Where the OpenID Connect provider sends the browser back to. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import {
    changePassword,
    confirmByProvider,
    connectProvider,
    logInByProvider,
    problemOf,
    type ProviderLogInRequest,
  } from '../api/client';
  import { explain } from '../api/explain';
  import { confirmed } from '../security/confirmed';
  import { t as security } from '../security/messages';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import { toast } from '../ui/toasts.svelte';
  import Doorway from './Doorway.svelte';
  import { t } from './messages';
  import NewPasswordForm from './NewPasswordForm.svelte';
  import { lastVisit } from './provider';
  import SecondStep from './SecondStep.svelte';
  import { change, session } from './session.svelte';

  const { purpose, from, admission, aside } = lastVisit();
  const back = { code: router.query.get('code') ?? '', state: router.query.get('state') ?? '' };
  let wanted = $state<'password_required' | 'totp_required' | 'new password'>();
  let password = $state('');
  let failure = $state('');
  let unproven = $state(false);

  function goOn() {
    // Only a tab that a script opened can be closed; any other goes on.
    if (aside) window.close();
    router.go(/^\/(signup|invite|reset)/.test(from) ? '/' : from, { replace: true });
  }

  async function logIn(more: Partial<ProviderLogInRequest> = {}) {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    try {
      const tokens = await logInByProvider({ ...back, ...admission, timeZone, password, useCookie: true, ...more });
      await session.begin(tokens);
      if (tokens.offerPassword) wanted = 'new password';
      else goOn();
    } catch (error) {
      const code = problemOf(error)?.code;
      if (code !== 'password_required' && code !== 'totp_required') throw error;
      wanted = code;
    }
  }

  async function setPassword(newPassword: string) {
    await change(changePassword({ currentPassword: '', newPassword }));
    goOn();
  }

  async function confirm() {
    try {
      await confirmByProvider(back);
      toast(security.confirmed);
      goOn();
    } catch (error) {
      if (problemOf(error)?.code !== 'confirmation_required') throw error;
      unproven = true;
    }
  }

  async function finish() {
    if (purpose === 'logIn') return logIn();
    await session.resume();
    if (purpose === 'confirm') return confirm();
    await confirmed(() => connectProvider(back));
    goOn();
  }

  onMount(() => {
    if (back.code) finish().catch((error: unknown) => (failure = explain(error)));
    else failure = t.providerRefused;
  });
</script>

{#if failure}
  <Doorway title={t.providerFailed} text={failure}>
    <Button onclick={() => router.go(from, { replace: true })}>{t.goBack}</Button>
  </Doorway>
{:else if unproven}
  <Doorway title={t.unproven} text={t.unprovenText}>
    <p class="muted">{t.forgotText}</p>
    <Button onclick={goOn}>{t.goBack}</Button>
  </Doorway>
{:else if wanted === 'new password'}
  <Doorway title={t.offerPassword} text={t.offerPasswordText}>
    <NewPasswordForm email={session.user.email} submit={setPassword} />
    <Button kind="quiet" onclick={goOn}>{t.notNow}</Button>
  </Doorway>
{:else if wanted === 'totp_required'}
  <SecondStep submit={(totp) => logIn({ totp })} />
{:else if wanted === 'password_required'}
  <Doorway title={t.connectTitle} text={t.connectText}>
    <Form submit={() => logIn()} action={t.logIn} stretch>
      <Field label={t.password} type="password" autocomplete="current-password" required bind:value={password} />
    </Form>
  </Doorway>
{:else}
  <Spinner />
{/if}
