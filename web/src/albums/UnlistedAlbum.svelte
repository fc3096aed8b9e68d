<!-- An address that is none of the user's albums: that of a selection which they have shared, or else of an invitation. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { allPages, getAlbum, listSelectionLinks } from '../api/client';
  import InvitedPage from '../share/InvitedPage.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import AlbumView from './AlbumView.svelte';

  let { albumId }: { albumId: string } = $props();

  async function load() {
    void session.revision;
    const selections = await allPages(listSelectionLinks);
    return selections.some((selection) => selection.albumId === albumId) ? getAlbum(albumId) : undefined;
  }
</script>

<Loaded {load}>
  {#snippet children(album)}
    {#if album}<AlbumView {album} selection />{:else}<InvitedPage {albumId} />{/if}
  {/snippet}
</Loaded>
