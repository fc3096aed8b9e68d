<script lang="ts">
  import { MapPin } from 'lucide';
  import { session } from '../account/session.svelte';
  import { getServer, listPlaces, type VisitedPlace } from '../api/client';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Cards from '../ui/Cards.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import { countryOf } from './names';
  import PhotoMap from './PhotoMap.svelte';

  function load() {
    void session.revision;
    return Promise.all([listPlaces(), getServer()]);
  }

  /** Towns of one name in one country are told apart by their regions. */
  function cardsOf(places: VisitedPlace[]) {
    const nameOf = ({ city, countryCode }: VisitedPlace) => `${city} ${countryCode}`;
    const names = places.map(nameOf);
    return places.map((place) => {
      const hasNamesake = names.indexOf(nameOf(place)) !== names.lastIndexOf(nameOf(place));
      const where = (hasNamesake && place.region) || countryOf(place);
      return {
        href: `/search?${new URLSearchParams({ placeId: place.id, place: `${place.city}, ${where}` })}`,
        title: place.city,
        text: where,
        count: place.count,
        cover: place.cover,
      };
    });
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
