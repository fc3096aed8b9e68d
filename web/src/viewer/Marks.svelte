<script lang="ts">
  import { Star } from 'lucide';
  import type { Medium } from '../api/client';
  import Icon from '../ui/Icon.svelte';
  import { t } from './messages';

  let { medium }: { medium: Medium } = $props();
  const { rating = 0, label = '' } = $derived(medium);

  const colours = ['red', 'orange', 'yellow', 'green', 'blue', 'purple', 'gray', 'black', 'white'];
  const colour = $derived(colours.find((name) => name === label.toLowerCase()));
</script>

{#if rating || label}
  <p class="row">
    {#if rating < 0}
      <span>{t.rejected}</span>
    {:else if rating}
      <span class="stars" role="img" aria-label={t.stars(rating)}>
        {#each { length: 5 }, index}<span class={{ given: index < rating }}><Icon icon={Star} /></span>{/each}
      </span>
    {/if}
    {#if label}
      <span class="row small">
        {#if colour}<span class="dot" style:background={colour}></span>{/if}
        {label}
      </span>
    {/if}
  </p>
{/if}

<style>
  p {
    gap: 16px;
    margin-top: 14px;
  }
  .stars {
    display: flex;
    color: var(--muted);
  }
  .given {
    color: var(--text);
    :global(svg) {
      fill: currentColor;
    }
  }
  .small {
    gap: 6px;
  }
  .dot {
    flex: none;
    width: 12px;
    height: 12px;
    border: 1px solid var(--outline);
    border-radius: 50%;
  }
</style>
