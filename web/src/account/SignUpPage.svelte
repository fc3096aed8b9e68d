<script lang="ts">
  import { checkInvitation, getServer, problemOf } from '../api/client';
  import { explainProblem } from '../api/explain';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import Doorway from './Doorway.svelte';
  import { t } from './messages';
  import { session } from './session.svelte';
  import SignUpForm from './SignUpForm.svelte';

  // It comes in the fragment, which no proxy logs.
  const invitation = location.hash.slice(1);

  async function isSpent() {
    try {
      await checkInvitation({ token: invitation });
      return false;
    } catch (error) {
      if (problemOf(error)?.code !== 'invalid_invitation') throw error;
      return true;
    }
  }

  const load = () => Promise.all([getServer(), !!invitation && isSpent()]);
</script>

{#if session.me}
  <Doorway title={t.loggedIn} text={t.loggedInText(session.me.email)}>
    <Button kind="primary" href="/">{t.toPhotos}</Button>
    <Button onclick={() => session.logOut(location.href)}>{t.logOutToSignUp}</Button>
  </Doorway>
{:else if session.resuming}
  <Spinner />
{:else}
  <Loaded {load}>
    {#snippet children([server, spent])}
      {#if server.needsAdmin || (invitation ? !spent : server.signup === 'open')}
        <SignUpForm {server} {invitation} />
      {:else}
        <Doorway
          title={spent ? t.linkOver : t.byInvitation}
          text={explainProblem({ code: spent ? 'invalid_invitation' : 'invitation_required' })}
        >
          <p class="muted">{t.haveAccount} <a href="/">{t.logIn}</a></p>
          {#if server.signup === 'open'}<p class="muted">{t.noAccount} <a href="/signup">{t.signUp}</a></p>{/if}
        </Doorway>
      {/if}
    {/snippet}
  </Loaded>
{/if}
