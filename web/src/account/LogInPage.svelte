<script lang="ts">
  import { getServer, logIn, problemOf } from '../api/client';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Doorway from './Doorway.svelte';
  import EmailField from './EmailField.svelte';
  import { t } from './messages';
  import ProviderButton from './ProviderButton.svelte';
  import SecondStep from './SecondStep.svelte';
  import { session } from './session.svelte';
  import SignUpForm from './SignUpForm.svelte';

  let email = $state(session.lapsed?.email ?? '');
  let password = $state('');
  let needsCode = $state(false);

  async function submit(totp?: string) {
    try {
      await session.begin(await logIn({ email, password, totp, useCookie: true }));
    } catch (error) {
      if (problemOf(error)?.code !== 'totp_required') throw error;
      needsCode = true;
    }
  }
</script>

<Loaded load={getServer}>
  {#snippet children(server)}
    {#if server.needsAdmin}
      <SignUpForm {server} />
    {:else if needsCode}
      <SecondStep {submit} />
    {:else}
      <Doorway title={t.welcomeBack} text={session.lapsed ? t.lapsed : t.logInText}>
        <Form {submit} action={t.logIn} stretch>
          <EmailField login bind:value={email} />
          <Field label={t.password} type="password" autocomplete="current-password" required bind:value={password} />
        </Form>
        <ProviderButton name={server.provider} />
        <details class="muted">
          <summary>{t.forgot}</summary>
          <p class="small">{t.forgotText}</p>
        </details>
        {#if server.signup === 'open'}
          <p class="muted">{t.noAccount} <a href="/signup">{t.signUp}</a></p>
        {/if}
      </Doorway>
    {/if}
  {/snippet}
</Loaded>

<style>
  summary {
    cursor: pointer;
  }
</style>
