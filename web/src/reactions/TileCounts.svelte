<!-- The hearts and comments of a tile. A heart that others see is red and has a number, unlike a favourite's. -->
<script lang="ts">
  import { Heart, MessageCircle } from 'lucide';
  import { formatNumber } from '../i18n/format';
  import Icon from '../ui/Icon.svelte';
  import type { Reactions } from './reactions.svelte';

  let { reactions, mediaId }: { reactions: Reactions; mediaId: string } = $props();

  const count = $derived(reactions.countOf(mediaId));

  $effect(() => reactions.counts.watch(mediaId));
</script>

{#if count?.hearts || count?.comments}
  <span class="counts">
    {#if count.hearts}
      <span class="hearts"><Icon icon={Heart} size={13} filled />{formatNumber(count.hearts)}</span>
    {/if}
    {#if count.comments}<span><Icon icon={MessageCircle} size={13} filled />{formatNumber(count.comments)}</span>{/if}
  </span>
{/if}

<style>
  .counts {
    gap: 7px;
    padding: 1px 7px;
    border-radius: 1em;
    background: #000000a6;
    font-size: 0.74rem;
    font-weight: 600;
  }
  span {
    display: flex;
    align-items: center;
    gap: 3px;
    white-space: nowrap;
  }
  .hearts > :global(svg) {
    color: var(--heart);
  }
</style>
