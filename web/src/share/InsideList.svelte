<!-- The albums inside one, as a tree with their counts. -->
<script lang="ts">
  import { albums } from '../albums/albums.svelte';
  import { formatNumber } from '../i18n/format';
  import { insideOf, ownMembers } from './inside';
  import { t } from './messages';

  let { albumId }: { albumId: string } = $props();

  const inner = $derived(insideOf(albumId).albums);
  const topDepth = $derived(inner[0] ? albums.ancestorsOf(inner[0]).length : 0);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<ul class="small" aria-label={t.albumsInside} tabindex="0">
  {#each inner as album (album.id)}
    <li class="row" style:padding-left="{Math.min(albums.ancestorsOf(album).length - topDepth, 6) * 14}px">
      <span class="grow clip">{album.title}</span>
      {#if ownMembers(album)}<span class="muted">{t.members(ownMembers(album))} ·</span>{/if}
      <span class="muted">{formatNumber(album.count)}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    max-height: 152px;
    padding: 8px 12px;
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  li {
    gap: 4px;
    padding-block: 2px;
  }
  .muted {
    flex: none;
  }
</style>
