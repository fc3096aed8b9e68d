<script lang="ts">
  import { checkInvitation, problemOf, signUp, type ServerInfo } from '../api/client';
  import { router } from '../shell/router.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Doorway from './Doorway.svelte';
  import { t } from './messages';
  import ProviderButton from './ProviderButton.svelte';
  import { session } from './session.svelte';
  import Uninvited from './Uninvited.svelte';

  let { server }: { server: ServerInfo } = $props();

  const account = $state({ name: '', email: '', password: '', setupCode: '' });
  // It comes in the fragment, which no proxy logs.
  let invitation = $state(location.hash.slice(1));
  let refusedInvitation = $state<string>();
  const needsInvitation = $derived(server.signup === 'invite' && !server.needsAdmin);

  $effect(() => {
    const token = invitation;
    if (!needsInvitation || !token) return;
    // Any other failure leaves the form, and signing up checks again.
    checkInvitation({ token }).catch((error: unknown) => {
      if (problemOf(error)?.code === 'invalid_invitation') refusedInvitation = token;
    });
  });

  async function submit() {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    try {
      await session.begin(await signUp({ ...account, invitation, timeZone, useCookie: true }));
      router.go('/', { replace: true });
    } catch (error) {
      if (problemOf(error)?.code !== 'invalid_invitation') throw error;
      refusedInvitation = invitation;
    }
  }
</script>

<svelte:window onhashchange={() => (invitation = location.hash.slice(1))} />

{#if needsInvitation && !invitation}
  <Uninvited code="invitation_required" />
{:else if invitation === refusedInvitation}
  <Uninvited code="invalid_invitation" />
{:else}
  <Doorway
    title={server.needsAdmin ? t.welcome : t.signUp}
    text={server.needsAdmin ? t.firstAccount : invitation ? t.invited : t.signUpText}
  >
    <Form {submit} action={t.createAccount} stretch>
      <Field label={t.name} autocomplete="name" required maxlength={200} bind:value={account.name} />
      <Field
        label={t.email}
        inputmode="email"
        autocapitalize="off"
        autocomplete="username"
        required
        bind:value={account.email}
      />
      <Field
        label={t.password}
        hint={t.passwordHint}
        type="password"
        autocomplete="new-password"
        required
        minlength={8}
        bind:value={account.password}
      />
      {#if server.needsSetupCode}
        <Field label={t.setupCode} hint={t.setupCodeHint} autocomplete="off" required bind:value={account.setupCode} />
      {/if}
    </Form>
    <ProviderButton name={server.provider} admission={{ invitation, setupCode: account.setupCode }} />
    {#if !server.needsAdmin}
      <p class="muted">{t.haveAccount} <a href="/">{t.logIn}</a></p>
    {/if}
  </Doorway>
{/if}
