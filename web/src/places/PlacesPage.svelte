<script lang="ts">
  import { MapPin } from 'lucide';
  import { session } from '../account/session.svelte';
  import { getServer, listPlaces } from '../api/client';
  import { whose } from '../household/whose.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Cards from '../ui/Cards.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { cardsOf } from './cards';
  import { t } from './messages';
  import PhotoMap from './PhotoMap.svelte';

  function load() {
    void session.revision;
    return Promise.all([listPlaces(whose.query), getServer()]);
  }
</script>

<Page title={shell.places}>
  {#snippet tools()}<WhoseSwitch />{/snippet}
  <Loaded {load}>
    {#snippet children([{ items }, { mapTileUrl }])}
      {#if items.length}
        {#key whose.choice}<PhotoMap tileUrl={mapTileUrl} />{/key}
        <Cards cards={cardsOf(items)} small />
      {:else}
        <Notice icon={MapPin} title={t.noPlaces} text={t.noPlacesText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
