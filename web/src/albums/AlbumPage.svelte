<script lang="ts">
  import InvitedPage from '../share/InvitedPage.svelte';
  import Failure from '../ui/Failure.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import { albums } from './albums.svelte';
  import AlbumView from './AlbumView.svelte';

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
  <InvitedPage {albumId} />
{:else}
  <Spinner />
{/if}
