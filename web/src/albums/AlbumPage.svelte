<script lang="ts">
  import Failure from '../ui/Failure.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import { albums } from './albums.svelte';
  import AlbumView from './AlbumView.svelte';
  import UnlistedAlbum from './UnlistedAlbum.svelte';

  let { albumId }: { albumId: string } = $props();

  const album = $derived(albums.byId.get(albumId));
  // What was listed before this visit may lack an album that is new.
  const listedBefore = albums.all;

  $effect(() => albums.keepFresh());
</script>

{#if album}
  <AlbumView {album} />
{:else if albums.failure}
  <Failure error={albums.failure} retry={() => albums.reload()} />
{:else if albums.all !== listedBefore}
  <UnlistedAlbum {albumId} />
{:else}
  <Spinner />
{/if}
