<!-- One album of a link: its front, what is new, the albums inside it and its media. -->
<script lang="ts">
  import { ArrowLeft, Download, FolderUp, Images, Play, Sparkles, Upload } from 'lucide';
  import { untrack } from 'svelte';
  import type { LinkedAlbum, LinkedBranch, Medium, MediumSummary } from '../api/client';
  import { signingRound } from '../api/clock.svelte';
  import { formatBytes, formatInstant, formatWallClock, joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import CommentsButton from '../reactions/CommentsButton.svelte';
  import { provideReactions } from '../reactions/context';
  import { linkChannel } from '../reactions/linkChannel';
  import { Reactions } from '../reactions/reactions.svelte';
  import { router } from '../shell/router.svelte';
  import { isPlaying, startSlideshow } from '../slideshow/address';
  import Gallery from '../timeline/Gallery.svelte';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import Cards from '../ui/Cards.svelte';
  import Icon from '../ui/Icon.svelte';
  import { acceptUploads, pickFiles } from '../upload/uploads.svelte';
  import CoverPrint from '../visit/CoverPrint.svelte';
  import { formatSpan } from '../visit/dates';
  import Front from '../visit/Front.svelte';
  import { t as words } from '../visit/messages';
  import Print from '../visit/Print.svelte';
  import { albumSource, branchSource, chosenSource } from '../visit/sources';
  import { download, downloadChosen } from './download';
  import { t } from './messages';
  import type { Visit } from './visit.svelte';

  let { visit, link, album }: { visit: Visit; link: LinkedAlbum; album: LinkedBranch } = $props();

  const { ask, news } = untrack(() => visit);
  const source = untrack(() => albumSource(ask, album.id));
  const branch = untrack(() => branchSource(ask, album.id));
  const added = chosenSource(source, () => news.ids);
  const reactions = provideReactions(untrack(() => new Reactions(linkChannel(visit))));
  let coverInFull = $state.raw<Medium>();

  const playing = $derived(isPlaying());
  const parent = $derived(visit.branches.find(({ id }) => id === album.parentId));
  const inside = $derived(visit.branches.filter(({ parentId }) => parentId === album.id));
  // Guests add to the link's own album, and news is of the whole link.
  const takesUploads = $derived(link.allowUploads && !parent);
  const hasNews = $derived(news.ids.length > 0 && !parent);
  const onlyNew = $derived(hasNews && router.query.has('new'));
  const newsText = $derived(words.news(news.ids.length, news.more));
  /** The cover is all there is, so it needs no grid. */
  const single = $derived(album.total === 1 && !inside.length && !!album.cover && !takesUploads);
  const cover = $derived(coverInFull?.id === album.cover?.mediaId ? coverInFull : undefined);
  const coverId = $derived(album.cover?.mediaId);
  const coverVersion = $derived(album.cover?.tileUrl);

  const span = $derived(album.firstTaken && album.lastTaken && formatSpan(album.firstTaken, album.lastTaken));
  // A link to a selection has its dates for a title.
  const titledByDate = $derived(!!album.lastTaken && album.title.endsWith(formatWallClock(album.lastTaken, 'longDay')));
  const facts = $derived([!titledByDate && span, !single && library.items(album.total).replace(' ', '\u00a0')]);
  const terms = $derived([
    takesUploads && (link.uploadBytesLeft ? t.roomLeft(formatBytes(link.uploadBytesLeft)) : t.noRoom),
    link.expiresAt && t.until(formatInstant(link.expiresAt)),
  ]);
  const revision = $derived([visit.feed.shared, visit.arrivals, signingRound(), onlyNew && news.ids].join());

  const addressOf = ({ id, parentId }: LinkedBranch) => (parentId ? `${router.path}?album=${id}` : router.path);
  const cardOf = (inner: LinkedBranch) => ({
    href: addressOf(inner),
    title: inner.title,
    text: library.items(inner.total),
    cover: inner.cover,
  });
  const chosen = (media: MediumSummary[]) => downloadChosen(visit, album, media);
  const downloadAll = () => download(visit, album.id, single && coverId ? [coverId] : undefined);
  const actions = (media: MediumSummary[], where: 'selection' | 'viewer'): Actions => [
    where === 'selection' && {
      label: library.download,
      icon: Download,
      key: 'd',
      pinned: true,
      run: () => chosen(media),
    },
  ];

  acceptUploads(() => (link.allowUploads ? { ...visit.target, title: link.title } : undefined));

  // A slideshow that runs by itself doesn't count as a visit.
  $effect(() => {
    void [visit.feed.shared, visit.arrivals, signingRound()];
    if (!playing || router.query.has('new')) untrack(() => news.refresh());
  });

  // The tile will do if this fails.
  $effect(() => {
    void coverVersion;
    if (!coverId || playing) return;
    source.lookUp([coverId]).then(
      ([medium]) => (coverInFull = medium),
      () => {},
    );
  });
</script>

<svelte:window onkeydown={({ key }) => key.startsWith('MediaPlay') && album.total && !playing && startSlideshow()} />

{#snippet play(onclick: () => void)}
  <Button class="play" kind="primary" icon={Play} filled {onclick}>{words.play}</Button>
{/snippet}

{#if onlyNew}
  <Front title={newsText} placeholder={album.cover?.placeholder}>
    {#snippet lead()}<p class="sender">{album.title}</p>{/snippet}
    <div class="row buttons">
      {@render play(startSlideshow)}
      <Button icon={ArrowLeft} onclick={() => router.closeOverlay('new')}>{words.showAll}</Button>
    </div>
  </Front>
{:else}
  <Front title={album.title} placeholder={album.cover?.placeholder} alone={single || !album.total}>
    {#snippet print()}
      {#if album.cover}
        <CoverPrint cover={album.cover} medium={cover} piled={!single} />
      {:else}
        <Print ratio={1.3} piled small><Icon icon={Images} /></Print>
      {/if}
    {/snippet}
    {#snippet lead()}
      {#if parent}
        <a class="parent row" href={addressOf(parent)}><Icon icon={ArrowLeft} />{parent.title}</a>
      {:else if link.sender}
        <p class="sender">{words.from(link.sender)}</p>
      {/if}
    {/snippet}

    <p class="facts">{album.total ? joinFacts(facts) : t.empty}</p>
    {#if !album.total && takesUploads}<p>{t.emptyText}</p>{/if}
    {#if single && cover?.caption}<p>{cover.caption}</p>{/if}
    <div class="row buttons">
      {#if !single && album.total}
        {@render play(startSlideshow)}
      {:else if cover?.kind === 'video'}
        {@render play(() => router.openOverlay('view', cover.id))}
      {/if}
      {#if hasNews && !single}
        <Button class="news" icon={Sparkles} onclick={() => router.openOverlay('new', '1')}>{newsText}</Button>
      {/if}
      {#if link.allowDownloads && album.total}
        <Button icon={Download} onclick={downloadAll}>{single ? library.download : t.downloadAll}</Button>
      {/if}
      {#if reactions.offered && album.total}<CommentsButton {reactions} />{/if}
      {#if takesUploads}
        <Button kind={album.total ? 'plain' : 'primary'} icon={Upload} onclick={() => pickFiles()}>{t.addYours}</Button>
        <Button class="wide-only" icon={FolderUp} onclick={() => pickFiles({ folder: true })}>{words.addFolder}</Button>
      {/if}
    </div>
    {#if album.description}<p class="description">{album.description}</p>{/if}
    {#if terms.some(Boolean)}<p class="small">{joinFacts(terms)}</p>{/if}
    {#if takesUploads}<p class="small">{t.guestPositions}</p>{/if}
  </Front>
{/if}

<div class={{ contents: album.total && !single }}>
  {#if inside.length && !onlyNew}<nav aria-label={words.inside}><Cards cards={inside.map(cardOf)} /></nav>{/if}
  {#key `${album.sort} ${onlyNew}`}
    <Gallery
      source={onlyNew ? added : source}
      plays={link.includeInside && !onlyNew ? branch : undefined}
      name={onlyNew ? 'new' : album.sort}
      {revision}
      actions={link.allowDownloads ? actions : undefined}
      download={link.allowDownloads ? chosen : undefined}
      marks={({ id }) => (news.has(id) ? words.isNew : undefined)}
      gridless={single || !(album.count || onlyNew)}
      undated
      large
    >
      {#snippet empty()}{/snippet}
    </Gallery>
  {/key}
</div>

<style>
  .sender,
  .parent {
    color: var(--accent);
    font-size: 1.15rem;
    font-weight: 600;
  }
  .parent {
    min-height: 2.7rem;
  }
  .facts {
    font-size: 1.1rem;
    text-wrap: balance;
  }
  .buttons {
    flex-wrap: wrap;
    justify-content: var(--align);
    gap: 0.7rem;
    margin: 0.6rem 0;
    :global(.button.play) {
      gap: 0.6em;
      min-height: 3.8rem;
      padding: 0 2.6rem 0 2.3rem;
      box-shadow: 0 0.4rem 1.2rem #00000030;
      font-size: 1.45rem;
      font-weight: 620;
      outline-width: 3px;
      @media (width < 480px) {
        width: 100%;
      }
    }
    :global(.button.news) {
      max-width: 100%;
      box-shadow: inset 0 0 0 2px var(--accent);
      background: var(--accent-soft);
      color: var(--accent);
      white-space: normal;
    }
  }
  .description {
    font-size: 1.05rem;
    white-space: pre-wrap;
  }
  .contents {
    padding: 0 var(--gutter) 2rem;
  }
  nav {
    margin-bottom: 2rem;
    :global(ul) {
      grid-template-columns: repeat(auto-fit, minmax(0, min(13rem, 43vw)));
      justify-content: center;
    }
    :global(.title) {
      white-space: normal;
    }
  }
</style>
