<script lang="ts">
  import { MapPin } from 'lucide';
  import { session } from '../account/session.svelte';
  import Cards from '../albums/Cards.svelte';
  import { getServer, listPlaces, type VisitedPlace } from '../api/client';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import { countryOf } from './names';
  import PhotoMap from './PhotoMap.svelte';

  function load() {
    void session.revision;
    return Promise.all([listPlaces(), getServer()]);
  }

  const cardOf = (place: VisitedPlace) => ({
    href: `/search?${new URLSearchParams({ q: `${place.city} ${place.country}` })}`,
    title: place.city,
    text: countryOf(place),
    count: place.count,
    cover: place.cover,
  });
</script>

<Page title={shell.places}>
  <Loaded {load}>
    {#snippet children([{ items }, { mapTileUrl }])}
      {#if items.length}
        <PhotoMap tileUrl={mapTileUrl} />
        <Cards cards={items.map(cardOf)} small />
      {:else}
        <Notice icon={MapPin} title={t.noPlaces} text={t.noPlacesText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
