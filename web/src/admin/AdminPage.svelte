<script lang="ts">
  import { session } from '../account/session.svelte';
  import { getBackup } from '../api/client';
  import BackupSections from '../backups/BackupSections.svelte';
  import Summary from '../backups/Summary.svelte';
  import FoldersSection from '../folders/FoldersSection.svelte';
  import MissingPage from '../shell/MissingPage.svelte';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import InvitationsSection from './InvitationsSection.svelte';
  import { t } from './messages';
  import ServerSections from './ServerSections.svelte';
  import UsersSection from './UsersSection.svelte';

  const tabs = ['accounts', 'folders', 'backups', 'server'] as const;
  const shown = tabs.find((tab) => tab === router.query.get('tab')) ?? 'accounts';
</script>

{#if session.user.admin}
  <Page title={t.title}>
    {#if shown === 'backups'}
      <Loaded load={getBackup} gauge>
        {#snippet children(status, reload)}
          <Summary {status} offerSetUp={false} />
          {@render navigation()}
          <BackupSections {status} {reload} />
        {/snippet}
      </Loaded>
    {:else}
      <div class="summary">
        <Loaded load={getBackup} gauge>
          {#snippet children(status)}<Summary {status} offerSetUp />{/snippet}
        </Loaded>
      </div>
      {@render navigation()}
    {/if}
    {#if shown === 'server'}
      <ServerSections />
    {:else if shown === 'folders'}
      <FoldersSection />
    {:else if shown === 'accounts'}
      <InvitationsSection />
      <UsersSection />
    {/if}
  </Page>
{:else}
  <MissingPage />
{/if}

{#snippet navigation()}
  <nav class="row" aria-label={t.title}>
    {#each tabs as tab (tab)}
      <a href={tab === 'accounts' ? '/admin' : `/admin?tab=${tab}`} aria-current={tab === shown ? 'page' : undefined}>
        {t.tabs[tab]}
      </a>
    {/each}
  </nav>
{/snippet}

<style>
  /* The line's room is kept while it loads, so that the tabs don't move under a finger. */
  .summary {
    display: flow-root;
    min-height: 60px;
  }
  nav {
    flex-wrap: wrap;
    gap: 0 clamp(10px, 4vw, 24px);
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
