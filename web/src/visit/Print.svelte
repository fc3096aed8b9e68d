<!-- A picture as a paper print, whole. With `piled` others lie beneath it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** Its width over its height. */
    ratio: number;
    piled?: boolean;
    /** It holds only a sign, and needs less room. */
    small?: boolean;
    children: Snippet;
  }
  let { ratio, piled = false, small = false, children }: Props = $props();
</script>

<div class={['print', { piled, small }]} style:--ratio={ratio}>
  <div class="paper"><div class="picture">{@render children()}</div></div>
</div>

<style>
  .print {
    position: relative;
    width: min(var(--print-width), var(--print-height) * var(--ratio));
  }
  .small {
    width: min(var(--print-width) * 0.55, var(--print-height) * 0.5 * var(--ratio));
  }
  .paper,
  .piled::before,
  .piled::after {
    border-radius: 0.25rem;
    background: light-dark(#fff, #ece7de);
    box-shadow:
      0 0.05rem 0.2rem #00000030,
      0 0.8rem 2rem #00000026;
  }
  .paper {
    position: relative;
    z-index: 1;
    padding: 0.55rem;
  }
  .picture {
    position: relative;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    aspect-ratio: var(--ratio);
    background: var(--accent-soft);
    color: var(--accent);
  }
  .small .picture > :global(svg) {
    width: 36%;
    height: auto;
    stroke-width: 1.3;
  }
  .piled {
    rotate: -1.6deg;
    &::before,
    &::after {
      content: '';
      position: absolute;
      inset: 0;
      background: light-dark(#f6f1e8, #bdb6aa);
      rotate: 4.5deg;
    }
    &::after {
      background: light-dark(#fbf8f2, #d6d0c5);
      rotate: -2.4deg;
    }
  }
</style>
