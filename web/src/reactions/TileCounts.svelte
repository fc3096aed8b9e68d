<!-- The hearts and comments of a tile. A heart that others see is red, has a number and lies opposite a favourite's. -->
<script lang="ts">
  import { Heart, MessageCircle } from 'lucide';
  import { formatNumber } from '../i18n/format';
  import type { Placed } from '../timeline/geometry';
  import Icon from '../ui/Icon.svelte';
  import type { Reactions } from './reactions.svelte';

  let { reactions, placed }: { reactions: Reactions; placed: Placed } = $props();

  const { id, name, kind, live, animated } = $derived(placed.box.medium);
  const count = $derived(reactions.countOf(id));

  $effect(() => reactions.counts.watch(id));
</script>

{#if count?.hearts || count?.comments}
  <span
    role="img"
    aria-label="{name}: {reactions.describe(id)}"
    class={['counts', { raised: kind === 'video' || live || animated }]}
    style:top="{placed.top + placed.height}px"
    style:left="{placed.box.left + placed.box.width}px"
  >
    {#if count.hearts}
      <span class="hearts"><Icon icon={Heart} size={13} filled />{formatNumber(count.hearts)}</span>
    {/if}
    {#if count.comments}<span><Icon icon={MessageCircle} size={13} filled />{formatNumber(count.comments)}</span>{/if}
  </span>
{/if}

<style>
  span {
    display: flex;
    align-items: center;
    gap: 3px;
    white-space: nowrap;
  }
  .counts {
    position: absolute;
    gap: 7px;
    width: max-content;
    margin: -6px;
    padding: 1px 7px;
    border-radius: 1em;
    background: #000000a6;
    color: #fff;
    font-size: 0.74rem;
    font-weight: 600;
    translate: -100% -100%;
    pointer-events: none;
  }
  /* The tile's corner says what kind it is. */
  .raised {
    margin-top: calc(-9px - 1.6em);
  }
  .hearts > :global(svg) {
    color: var(--heart);
  }
</style>
