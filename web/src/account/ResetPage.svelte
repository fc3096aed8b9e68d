<script lang="ts">
  import { checkReset, getServer, problemOf, resetPassword } from '../api/client';
  import { explainProblem } from '../api/explain';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Doorway from './Doorway.svelte';
  import { t } from './messages';
  import NewPasswordForm from './NewPasswordForm.svelte';

  // It comes in the fragment, which no proxy logs.
  const token = location.hash.slice(1);
  let done = $state(false);

  async function load() {
    try {
      const [{ email }, { provider }] = await Promise.all([checkReset({ token }), getServer()]);
      return { email, provider };
    } catch (error) {
      if (problemOf(error)?.code !== 'invalid_reset') throw error;
    }
  }

  async function submit(password: string) {
    await resetPassword({ token, password });
    done = true;
  }
</script>

<Loaded {load}>
  {#snippet children(reset)}
    {#if !reset}
      <Doorway title={t.linkOver} text={explainProblem({ code: 'invalid_reset' })}>
        <p><a href="/">{t.logIn}</a></p>
      </Doorway>
    {:else if done}
      <Doorway title={t.passwordSet} text={t.passwordSetText(reset.email)}>
        <!-- A fresh load: whatever session this page had may just have ended. -->
        <Button kind="primary" onclick={() => location.replace('/')}>{t.logIn}</Button>
      </Doorway>
    {:else}
      <Doorway title={t.resetTitle} text={t.resetText(reset.email)}>
        <NewPasswordForm email={reset.email} {submit} />
        {#if reset.provider}<p class="small muted">{t.resetDisconnects(reset.provider)}</p>{/if}
      </Doorway>
    {/if}
  {/snippet}
</Loaded>
