<script lang="ts">
  import { WifiOff } from 'lucide';
  import { startHeartbeat } from './account/heartbeat';
  import { session } from './account/session.svelte';
  import { connection } from './api/connection.svelte';
  import { language } from './i18n/catalogue.svelte';
  import { t } from './shell/messages';
  import Outlet from './shell/Outlet.svelte';
  import { router } from './shell/router.svelte';
  import { logInRoute, matchRoute } from './shell/routes';
  import Shell from './shell/Shell.svelte';
  import { theme } from './shell/theme.svelte';
  import Boundary from './ui/Boundary.svelte';
  import { dialogs } from './ui/dialogs.svelte';
  import Failure from './ui/Failure.svelte';
  import Icon from './ui/Icon.svelte';
  import Spinner from './ui/Spinner.svelte';
  import ToastHost from './ui/ToastHost.svelte';
  import UploadHost from './upload/UploadHost.svelte';

  const match = $derived(matchRoute(router.path));
  const signedIn = $derived(!!session.me);

  $effect(() => {
    document.documentElement.lang = language();
    document.documentElement.dataset.theme = theme();
  });
  $effect(() => (signedIn ? startHeartbeat() : undefined));
</script>

<Boundary>
  {#if match.route.public}
    {#key router.visit}<Outlet {...match} />{/key}
  {:else if session.me}
    <Shell>
      {#key router.visit}<Outlet {...match} />{/key}
    </Shell>
  {:else if session.failure}
    <main><Failure error={session.failure} retry={() => session.resume()} /></main>
  {:else if session.resuming}
    <Spinner />
  {:else}
    <Outlet route={logInRoute} params={{}} />
  {/if}
</Boundary>

{#if session.me && !connection.up}
  <p class="offline row small" role="alert"><Icon icon={WifiOff} size={16} />{t.offline}</p>
{/if}
<UploadHost />
<ToastHost />
{#each dialogs.open as dialog (dialog)}
  <Boundary close={dialog.props.close}><dialog.view {...dialog.props} /></Boundary>
{/each}

<style>
  .offline {
    position: fixed;
    top: calc(var(--header) + 4px);
    left: calc(50% + var(--sidebar) / 2);
    z-index: 30;
    width: max-content;
    max-width: 94vw;
    padding: 8px 16px;
    border-radius: 18px;
    background: var(--text);
    color: var(--page);
    box-shadow: var(--shadow);
    translate: -50%;
  }
</style>
