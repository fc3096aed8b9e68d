<!-- One medium in the viewer. Each sharper picture is laid over the last, so something always shows. -->
<script lang="ts">
  import { Hourglass, ImageOff } from 'lucide';
  import type { Medium, MediumSummary } from '../api/client';
  import FaceBoxes from '../people/FaceBoxes.svelte';
  import Notice from '../ui/Notice.svelte';
  import Picture from '../ui/Picture.svelte';
  import Layer from './Layer.svelte';
  import { t } from './messages';
  import { placement } from './placement';
  import Player from './Player.svelte';
  import Remark from './Remark.svelte';
  import Video from './Video.svelte';

  interface Props {
    medium: MediumSummary;
    /** Once it has been looked up. */
    full?: Medium;
    /** Looking it up has failed so far. */
    interrupted: boolean;
    size: { width: number; height: number };
    current: boolean;
    zoomed: boolean;
    /** A live photo's clip is playing. */
    alive: boolean;
    onended: () => void;
    onerror: () => void;
    /** Asks again whether a video has its copy. */
  }
  let { medium, full, interrupted, size, current, zoomed, alive, onended, onerror }: Props = $props();

  const browserTypes = ['image/jpeg', 'image/png', 'image/webp', 'image/avif'];
  const playbackUrl = $derived(current ? full?.playbackUrl : undefined);
  const placed = $derived(placement(full?.edits ?? {}, size));
</script>

{#if !medium.tileUrl}
  {#if medium.state === 'processing'}
    <Notice icon={Hourglass} title={t.processing} text={t.processingText} />
  {:else}
    <Notice icon={ImageOff} title={t.unreadable} text={t.unreadableText} />
  {/if}
{:else}
  <div class="frame" style:width="{size.width}px" style:height="{size.height}px">
    <Picture url={medium.tileUrl} placeholder={medium.placeholder} />
    {#if full?.previewUrl}
      <Layer src={full.previewUrl} alt={current ? full.caption || full.name : ''} {onerror} />
    {:else if interrupted}
      <Remark>{t.interrupted}</Remark>
    {/if}
    {#if medium.kind === 'photo'}
      <!-- The user's edits are in the renditions, but not in an original or a clip. -->
      <div
        class="original"
        style:--width="{placed.width}px"
        style:--height="{placed.height}px"
        style:--transform={placed.transform}
      >
        {#if playbackUrl && medium.animated}
          <Layer src={playbackUrl} {onerror} />
        {:else if zoomed && full?.originalUrl && browserTypes.includes(full.mime)}
          <Layer src={full.originalUrl} {onerror} />
        {/if}
        {#if playbackUrl && alive}<Player url={playbackUrl} {onended} {onerror} />{/if}
      </div>
      <FaceBoxes mediaId={medium.id} />
    {:else if current && full}
      <Video video={full} {onended} {onerror} />
    {/if}
  </div>
{/if}

<style>
  .frame {
    position: relative;
  }
  .original,
  .frame > :global(:is(img, video)) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  .original {
    overflow: clip;
    pointer-events: none;
    > :global(:is(img, video)) {
      position: absolute;
      top: 0;
      left: 0;
      max-width: none;
      width: var(--width);
      height: var(--height);
      object-fit: cover;
      transform: var(--transform);
    }
  }
  .frame :global(img) {
    background: none;
    color: transparent;
  }
</style>
