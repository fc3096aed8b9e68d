<script lang="ts">
  import { session } from '../account/session.svelte';
  import FoldersSection from '../folders/FoldersSection.svelte';
  import MissingPage from '../shell/MissingPage.svelte';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import InvitationsSection from './InvitationsSection.svelte';
  import { t } from './messages';
  import ServerSections from './ServerSections.svelte';
  import UsersSection from './UsersSection.svelte';

  const tabs = ['accounts', 'folders', 'server'] as const;
  const shown = tabs.find((tab) => tab === router.query.get('tab')) ?? 'accounts';
</script>

{#if session.user.admin}
  <Page title={t.title}>
    <nav class="row" aria-label={t.title}>
      {#each tabs as tab (tab)}
        <a href={tab === 'accounts' ? '/admin' : `/admin?tab=${tab}`} aria-current={tab === shown ? 'page' : undefined}>
          {t.tabs[tab]}
        </a>
      {/each}
    </nav>
    {#if shown === 'server'}
      <ServerSections />
    {:else if shown === 'folders'}
      <FoldersSection />
    {:else}
      <InvitationsSection />
      <UsersSection />
    {/if}
  </Page>
{:else}
  <MissingPage />
{/if}

<style>
  nav {
    gap: 24px;
    max-width: 900px;
    margin-bottom: 8px;
    border-bottom: 1px solid var(--line);
  }
  a {
    padding: 10px 2px;
    color: var(--muted);
    font-weight: 550;
  }
  [aria-current] {
    box-shadow: 0 2px var(--accent);
    color: var(--text);
  }
</style>
