<script lang="ts">
  import type { Album } from '../api/client';
  import { joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import { sharingOf } from '../share/summary';
  import Cards from '../ui/Cards.svelte';
  import { albums } from './albums.svelte';
  import { t } from './messages';

  let { shown, small = false }: { shown: Album[]; small?: boolean } = $props();

  function describe(album: Album) {
    const inside = albums.childrenOf(album.id).length;
    const parts = [
      (album.count || !inside) && library.items(album.count),
      inside && t.albums(inside),
      sharingOf(album),
    ];
    return joinFacts(parts);
  }
</script>

<Cards
  {small}
  cards={shown.map((album) => ({
    href: `/albums/${album.id}`,
    title: album.title,
    text: describe(album),
    cover: albums.coverOf(album),
  }))}
/>
