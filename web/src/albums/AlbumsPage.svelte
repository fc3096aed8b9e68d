<script lang="ts">
  import { Images, Link2, Plus } from 'lucide';
  import type { ListedSearch } from '../api/client';
  import SavedCards from '../search/SavedCards.svelte';
  import Invitations from '../share/Invitations.svelte';
  import { t as share } from '../share/messages';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import Pending from '../ui/Pending.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { newAlbum } from './actions';
  import AlbumCards from './AlbumCards.svelte';
  import { albums } from './albums.svelte';
  import { t } from './messages';

  let saved = $state.raw<ListedSearch[]>([]);

  $effect(() => albums.keepFresh());
</script>

<Page title={shell.albums}>
  {#snippet tools()}
    <Button icon={Link2} label={share.selectionLinks} href="/links" />
    <Button icon={Plus} onclick={() => attempt(() => newAlbum())}>{t.newAlbum}</Button>
  {/snippet}
  <Invitations />
  {#if albums.all?.length}
    <AlbumCards shown={albums.childrenOf()} />
  {:else if albums.all}
    {#if !saved.length}<Notice icon={Images} title={t.noAlbums} text={t.noAlbumsText} />{/if}
  {:else}
    <Pending error={albums.failure} retry={() => albums.reload()} />
  {/if}
  <SavedCards bind:saved />
</Page>
