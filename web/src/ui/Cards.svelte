<!-- Square covers with a title each, for albums and places. -->
<script lang="ts" module>
  export interface Card {
    href: string;
    title: string;
    text: string;
    /** Follows the text on one line, and stays whole where that is cut short. Without it the text wraps. */
    count?: number;
    cover: Cover;
  }
</script>

<script lang="ts">
  import { Images } from 'lucide';
  import type { Cover } from '../api/client';
  import { formatNumber } from '../i18n/format';
  import Icon from './Icon.svelte';
  import Picture from './Picture.svelte';

  let { cards, small = false }: { cards: Card[]; small?: boolean } = $props();
</script>

<ul class={{ small }}>
  {#each cards as { href, title, text, count, cover } (href)}
    <li>
      <a {href}>
        <span class="cover muted">
          {#if cover}
            <Picture url={cover.tileUrl} placeholder={cover.placeholder} lazy />
          {:else}
            <Icon icon={Images} size={28} />
          {/if}
        </span>
        <span class="clip title">{title}</span>
        <span class="text muted">
          {#if count}
            <span class="clip">{text}</span>
            <span class="count">· {formatNumber(count)}</span>
          {:else}
            {text}
          {/if}
        </span>
      </a>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(200px, 40vw), 1fr));
    gap: 22px 18px;
    @media (width < 760px) {
      gap: 18px 12px;
    }
  }
  .small {
    grid-template-columns: repeat(auto-fill, minmax(min(140px, 26vw), 1fr));
    gap: 16px 12px;
  }
  a,
  .clip {
    display: block;
    border-radius: 14px;
  }
  .clip {
    border-radius: 0;
  }
  .cover {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    aspect-ratio: 1;
    margin-bottom: 9px;
    overflow: hidden;
    border-radius: 14px;
    background: var(--sunken);
    transition: filter 0.15s;
  }
  a:hover .cover {
    filter: brightness(0.93);
  }
  .title {
    font-weight: 570;
  }
  .text {
    display: flex;
    gap: 0.3em;
    font-size: 0.84rem;
  }
  .count {
    white-space: nowrap;
  }
</style>
