<!-- A tile that fills its parent: first its average colour, then its blur if it is slow, then itself. -->
<script lang="ts">
  import { thumbHashToAverageRGBA, thumbHashToDataURL } from 'thumbhash';
  import { Retry } from '../api/retry.svelte';

  interface Props {
    url: string;
    placeholder?: string;
    /** For a list that isn't virtualised: fetch it only once it comes near the window. */
    lazy?: boolean;
    onerror?: () => void;
  }
  let { url, placeholder, lazy = false, onerror }: Props = $props();

  // Decoding the blur is most of a tile's cost, and wasted on one that is cached or flies past.
  const slowMs = 120;
  let loaded = $state(false);
  const retry = new Retry();
  let blur = $state<string>();

  const hash = $derived(placeholder ? Uint8Array.from(atob(placeholder), (byte) => byte.charCodeAt(0)) : undefined);
  const colour = $derived.by(() => {
    const average = hash && thumbHashToAverageRGBA(hash);
    return average && `rgb(${[average.r, average.g, average.b].map((part) => Math.round(part * 255))})`;
  });

  $effect(() => {
    if (loaded || lazy || !hash) return;
    const timer = setTimeout(() => (blur = `url(${thumbHashToDataURL(hash)})`), slowMs);
    return () => clearTimeout(timer);
  });
</script>

<span style:background-color={colour} style:background-image={loaded ? undefined : blur}>
  {#if !retry.waiting}
    <img
      loading={lazy ? 'lazy' : 'eager'}
      src={url}
      alt=""
      decoding="async"
      draggable="false"
      onload={() => (loaded = true)}
      onerror={() => {
        retry.fail();
        onerror?.();
      }}
    />
  {/if}
</span>

<style>
  span,
  img {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
  span {
    background: center / cover;
  }
</style>
