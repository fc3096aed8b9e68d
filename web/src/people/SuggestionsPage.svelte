<script lang="ts">
  import { listSuggestions } from '../api/client';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { t } from './messages';
  import { pageOf } from './people';
  import Round from './Round.svelte';

  const personId = $derived(router.query.get('personId') ?? undefined);
  const back = $derived(personId ? pageOf(personId) : '/people');
</script>

<Page title={t.suggestions} {back}>
  <Loaded load={() => listSuggestions({ personId })}>
    {#snippet children({ items }, reload)}
      {#key items}<Round questions={items} again={reload} {back} />{/key}
    {/snippet}
  </Loaded>
</Page>
