<script lang="ts">
  import { MapPin } from 'lucide';
  import { session } from '../account/session.svelte';
  import { getServer, listPlaces } from '../api/client';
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
    return Promise.all([listPlaces(), getServer()]);
  }
</script>

<Page title={shell.places}>
  <Loaded {load}>
    {#snippet children([{ items }, { mapTileUrl }])}
      {#if items.length}
        <PhotoMap tileUrl={mapTileUrl} />
        <Cards cards={cardsOf(items)} small />
      {:else}
        <Notice icon={MapPin} title={t.noPlaces} text={t.noPlacesText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
