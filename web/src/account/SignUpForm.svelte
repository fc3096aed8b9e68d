<script lang="ts">
  import { signUp, type ServerInfo } from '../api/client';
  import { router } from '../shell/router.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Doorway from './Doorway.svelte';
  import EmailField from './EmailField.svelte';
  import { translateFirstAlbum } from './firstAlbum';
  import { t } from './messages';
  import NewPasswordField from './NewPasswordField.svelte';
  import ProviderButton from './ProviderButton.svelte';
  import { session } from './session.svelte';

  let { server, invitation }: { server: ServerInfo; invitation?: string } = $props();

  const account = $state({ name: '', email: '', password: '', setupCode: '' });

  async function submit() {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    await session.begin(await signUp({ ...account, invitation, timeZone, useCookie: true }));
    void translateFirstAlbum();
    router.go('/', { replace: true });
  }
</script>

<Doorway
  title={server.needsAdmin ? t.welcome : t.signUp}
  text={server.needsAdmin ? t.firstAccount : invitation ? t.invited : t.signUpText}
>
  <Form {submit} action={t.createAccount} stretch>
    <Field label={t.name} autocomplete="name" required maxlength={200} bind:value={account.name} />
    <EmailField login bind:value={account.email} />
    <NewPasswordField label={t.password} bind:value={account.password} />
    {#if server.needsSetupCode}
      <Field label={t.setupCode} hint={t.setupCodeHint} autocomplete="off" required bind:value={account.setupCode} />
    {/if}
  </Form>
  <ProviderButton name={server.provider} admission={{ invitation, setupCode: account.setupCode }} />
  {#if !server.needsAdmin}
    <p class="muted">{t.haveAccount} <a href="/">{t.logIn}</a></p>
  {/if}
</Doorway>
