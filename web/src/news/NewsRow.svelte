<!-- One item of the news, which leads to what it is about. -->
<script lang="ts">
  import { Heart, ImagePlus, MailOpen, MessageCircle } from 'lucide';
  import type { Cover, NewsItem } from '../api/client';
  import { formatInstant, joinFacts } from '../i18n/format';
  import Icon from '../ui/Icon.svelte';
  import Picture from '../ui/Picture.svelte';
  import { t } from './messages';

  let { item, tiles, fresh }: { item: NewsItem; tiles: Map<string | undefined, Cover>; fresh: boolean } = $props();

  const icons = {
    albumInvitation: MailOpen,
    partnerInvitation: MailOpen,
    added: ImagePlus,
    comment: MessageCircle,
    heart: Heart,
  };
  const shown = $derived(item.mediaIds.flatMap((id) => tiles.get(id) ?? []));

  function who({ visitor, name }: NewsItem) {
    if (!visitor) return name;
    return name ? t.visitor(name) : t.guests;
  }

  /** News of one medium opens that medium, and other news its album. */
  function addressOf({ kind, albumId, mediaIds }: NewsItem) {
    if (kind === 'partnerInvitation') return '/partners';
    const view = mediaIds.length === 1 && `view=${mediaIds[0]}`;
    const query = [view, kind === 'comment' && 'comments=1'].filter(Boolean).join('&');
    return `/albums/${albumId}${query && `?${query}`}`;
  }
</script>

<a class={{ fresh }} href={addressOf(item)}>
  <span class="kind"><Icon icon={icons[item.kind]} /></span>
  <div class="words">
    <p class="headline">{t[item.kind](who(item), item.albumTitle ?? '', item.count, item.videos)}</p>
    {#if item.text}<p class="said" dir="auto">{item.text}</p>{/if}
    <p class="small muted">
      {#if fresh}<strong>{t.unread}</strong> ·{/if}
      {joinFacts([item.email, formatInstant(item.at)])}
    </p>
  </div>
  {#if shown.length}
    <div class="tiles">
      {#each shown as { mediaId, tileUrl, placeholder } (mediaId)}
        <span><Picture url={tileUrl} {placeholder} lazy /></span>
      {/each}
    </div>
  {/if}
</a>

<style>
  a {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    gap: 8px 14px;
    align-items: start;
    padding: 12px 14px;
    border-radius: 16px;
    &:hover {
      background: var(--hover);
    }
    @media (width < 760px) {
      grid-template-columns: auto minmax(0, 1fr);
    }
  }
  .fresh {
    background: var(--accent-soft);
    .headline {
      font-weight: 600;
    }
  }
  .kind {
    padding-top: 2px;
  }
  .kind,
  strong {
    color: var(--accent);
  }
  .words {
    display: grid;
    gap: 2px;
  }
  .said {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .tiles {
    display: flex;
    gap: 4px;
    span {
      width: 56px;
      height: 56px;
      overflow: hidden;
      border-radius: 8px;
    }
    @media (width < 760px) {
      grid-column: 2;
    }
  }
</style>
