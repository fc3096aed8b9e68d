<script lang="ts">
  import { ChevronRight, Images } from 'lucide';
  import { session } from '../account/session.svelte';
  import type { Album } from '../api/client';
  import { signingRound } from '../api/clock.svelte';
  import { joinFacts } from '../i18n/format';
  import { mediaActions } from '../library/actions';
  import { t as library } from '../library/messages';
  import MyGallery from '../library/MyGallery.svelte';
  import { albumChannel } from '../reactions/albumChannel.svelte';
  import CommentsButton from '../reactions/CommentsButton.svelte';
  import { provideReactions } from '../reactions/context';
  import { Reactions } from '../reactions/reactions.svelte';
  import { sharingOf } from '../share/summary';
  import Page from '../shell/Page.svelte';
  import { listSource } from '../timeline/source';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import Notice from '../ui/Notice.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { libraryTarget } from '../upload/target';
  import UploadButton from '../upload/UploadButton.svelte';
  import { acceptUploads, pickFiles } from '../upload/uploads.svelte';
  import { albumActions, albumMediaActions } from './actions';
  import AlbumCards from './AlbumCards.svelte';
  import { albums, hasOthers } from './albums.svelte';
  import { audienceOf, isPrivate, seenBy } from './audience';
  import { t } from './messages';
  import TimelineSwitch from './TimelineSwitch.svelte';

  /** A `selection` only carries a link, and is managed on the page of those. */
  let { album, selection = false }: { album: Album; selection?: boolean } = $props();

  const ancestors = $derived(albums.ancestorsOf(album));
  const nested = $derived(albums.childrenOf(album.id));
  const contents = $derived(album.count || !nested.length ? library.items(album.count) : t.albums(nested.length));
  const canAdd = $derived(album.role !== 'viewer' && !selection);
  const outerPage = $derived(ancestors.length ? `/albums/${album.parentId}` : '/albums');
  const reactions = provideReactions(new Reactions(albumChannel(() => album)));

  acceptUploads(() => (canAdd ? { ...libraryTarget(album), audience: audienceOf(album) } : undefined));
</script>

<Page title={album.title} back={selection ? '/links' : outerPage}>
  {#snippet tools()}
    {#if canAdd}<UploadButton />{/if}
    {#if !selection}<Toolbar actions={albumActions(album)} />{/if}
  {/snippet}

  <div class={['stack about', { undated: album.sort === 'manual' }]}>
    {#if album.description}<p class="description">{album.description}</p>{/if}
    <div class="row small muted facts">
      {#if ancestors.length}
        <nav class="row" aria-label={t.inside}>
          {#each ancestors as { id, title } (id)}
            <a class="link clip" href="/albums/{id}">{title}</a><Icon icon={ChevronRight} size={14} />
          {/each}
        </nav>
      {/if}
      <span>{joinFacts([contents, sharingOf(album)])}</span>
    </div>
    {#if !isPrivate(album)}<p class="small muted">{seenBy(album)}</p>{/if}
    {#if hasOthers(album) || album.inTimeline}{#key album.id}<TimelineSwitch {album} />{/key}{/if}
    {#if reactions.offered && album.count}<div><CommentsButton {reactions} /></div>{/if}
    {#if nested.length}<AlbumCards shown={nested} small />{/if}
  </div>

  {#key album.sort}
    <MyGallery
      source={listSource({ albumId: album.id })}
      name={album.sort}
      revision="{session.revision} {album.count} {hasOthers(album) && signingRound()}"
      actions={(media, where) => [...mediaActions(media, where), ...albumMediaActions(album, media)]}
    >
      {#snippet empty()}
        {#if !nested.length}
          <Notice icon={Images} title={t.emptyAlbum} text={canAdd ? t.emptyAlbumText : undefined}>
            {#if canAdd}
              <Button kind="primary" onclick={() => pickFiles()}>{library.chooseFiles}</Button>
              <Button href="/">{t.pickFromPhotos}</Button>
            {/if}
          </Notice>
        {/if}
      {/snippet}
    </MyGallery>
  {/key}
</Page>

<style>
  .about {
    gap: 10px;
    @media (width >= 760px) {
      margin-right: 28px;
    }
  }
  /* An album in its own order has no heading above its first row. */
  .undated {
    margin-bottom: 14px;
  }
  .description {
    max-width: 68ch;
    white-space: pre-wrap;
  }
  .facts,
  nav {
    flex-wrap: wrap;
    gap: 4px;
    min-width: 0;
  }
</style>
