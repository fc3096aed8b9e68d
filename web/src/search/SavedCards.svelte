<!-- The saved searches, below the albums. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { listSavedSearches, type ListedSearch } from '../api/client';
  import Cards from '../ui/Cards.svelte';
  import { t } from './messages';

  let { saved = $bindable([]) }: { saved?: ListedSearch[] } = $props();

  // The albums above say when the server is away.
  $effect(() => {
    void session.revision;
    listSavedSearches().then(({ items }) => (saved = items), Boolean);
  });
</script>

{#if saved.length}
  <section aria-label={t.savedSearches}>
    <h2>{t.savedSearches}</h2>
    <Cards cards={saved.map(({ id, title, cover }) => ({ href: `/searches/${id}`, title, text: t.current, cover }))} />
  </section>
{/if}

<style>
  section {
    margin-top: 28px;
  }
  h2 {
    margin-bottom: 12px;
  }
</style>
