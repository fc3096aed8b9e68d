<!-- The current slide between its neighbours, as the gestures place them. -->
<script lang="ts" module>
  import type { MediumSummary } from '../api/client';
  import type { Size } from './gestures.svelte';

  /** A small photo is enlarged at most twice; a video always fills the stage. */
  export function fitted({ width, height, kind }: MediumSummary, stage: Size): Size {
    const scale = Math.min(stage.width / width, stage.height / height, kind === 'video' ? Infinity : 2);
    return { width: Math.round(width * scale), height: Math.round(height * scale) };
  }
</script>

<script lang="ts">
  import Pending from '../ui/Pending.svelte';
  import type { Gestures } from './gestures.svelte';
  import type { Position } from './position.svelte';
  import Slide from './Slide.svelte';

  interface Props {
    position: Position;
    gestures: Gestures;
    size: Size;
    /** A live photo's clip is playing. */
    alive: boolean;
    onended: () => void;
    onerror: () => void;
  }
  let { position, gestures, size = $bindable(), alive, onended, onerror }: Props = $props();
</script>

<div
  class={['stage', { direct: gestures.direct, zoomed: gestures.zoomed }]}
  bind:clientWidth={size.width}
  bind:clientHeight={size.height}
  {@attach gestures.listen}
>
  {#each position.slides as { medium, offset } (medium.id)}
    <div
      class="slide"
      inert={offset !== 0}
      style:translate="calc({offset * 104}% + {gestures.drag.x}px) {gestures.drag.y}px"
    >
      <div
        class="zoom"
        style:scale={offset ? 1 : gestures.scale}
        style:translate={offset ? 0 : `${gestures.pan.x}px ${gestures.pan.y}px`}
      >
        <Slide
          {medium}
          full={position.details.get(medium.id)}
          interrupted={!!position.failure}
          size={fitted(medium, size)}
          current={!offset}
          zoomed={gestures.zoomed && !offset}
          {alive}
          {onended}
          {onerror}
        />
      </div>
    </div>
  {:else}
    <Pending error={position.failure} retry={() => position.retry.now()} />
  {/each}
</div>

<style>
  .stage,
  .slide {
    position: absolute;
    inset: 0;
  }
  .stage {
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
  }
  .zoomed {
    cursor: grab;
  }
  .slide {
    display: grid;
    place-content: center;
  }
  .slide,
  .zoom {
    transition:
      translate 0.24s cubic-bezier(0.2, 0.7, 0.3, 1),
      scale 0.24s cubic-bezier(0.2, 0.7, 0.3, 1);
  }
  .direct :is(.slide, .zoom) {
    transition: none;
  }
</style>
