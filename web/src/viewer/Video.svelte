<!-- A video: its original if this browser can play that, or else its copy, once that has been made. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Medium } from '../api/client';
  import { whyOutOfReach } from '../folders/reach';
  import { t } from './messages';
  import { prefersOriginal } from './playback';
  import Player from './Player.svelte';
  import Remark from './Remark.svelte';

  interface Props {
    video: Medium;
    onended: () => void;
    onerror: () => void;
    /** Called when there has been nothing to play for a moment. */
    onwaiting?: () => void;
    /** This browser can play neither the original nor the copy. */
    onunplayable?: () => void;
    controls?: boolean;
  }
  let { video, onended, onerror, onwaiting, onunplayable, controls = true }: Props = $props();

  const patienceMs = 2000;
  const originalType = $derived(video.originalType);
  // It is chosen once, so that the arrival of the copy interrupts nobody.
  const preferred = $derived(!!originalType && untrack(() => prefersOriginal(video)));
  /** The second at which the original turned out not to play. */
  let refusedAt = $state<number>();
  const original = $derived(preferred && refusedAt === undefined);
  const url = $derived((original && video.originalUrl) || video.playbackUrl);
  let outOfReach = $state<{ url?: string; why?: string }>({});
  const converting = $derived(!url && !video.failure && !video.trashedAt);

  $effect(() => {
    if (!converting) return;
    const timer = setTimeout(() => onwaiting?.(), patienceMs);
    return () => clearTimeout(timer);
  });

  async function failed() {
    onerror();
    const tried = url;
    outOfReach = { url: tried, why: await whyOutOfReach(tried) };
  }
</script>

{#if outOfReach.why && outOfReach.url === url}
  <Remark>{outOfReach.why}</Remark>
{:else if url}
  {#key original}
    <Player
      {url}
      startAt={refusedAt}
      poster={video.previewUrl}
      aria-label={video.name}
      {controls}
      {onended}
      onerror={failed}
      onrefused={original ? (at) => (refusedAt = at) : onunplayable}
    />
  {/key}
{:else}
  <Remark>{converting ? t.converting : t.unplayable}</Remark>
{/if}
