<!-- Lies over the picture while Info lists its faces. It frames them, and lets the user point at one that was missed. -->
<script lang="ts">
  import type { Box } from '../api/client';
  import { attempt } from '../ui/toasts.svelte';
  import { askWho, viewed } from './viewed.svelte';

  let { mediaId }: { mediaId: string } = $props();

  /** A tap stands for a face of this share of the picture's short side. */
  const tappedSize = 0.16;
  const shortestDrag = 12;
  const faces = $derived(viewed.shown?.mediaId === mediaId ? viewed.shown.faces : undefined);
  let start: PointerEvent | undefined;
  let drawn = $state.raw<Box>();

  const styleOf = ({ x, y, width, height }: Box) =>
    `left: ${x * 100}%; top: ${y * 100}%; width: ${width * 100}%; height: ${height * 100}%`;

  function boxTo(end: PointerEvent, from: PointerEvent): Box {
    const picture = (end.currentTarget as Element).getBoundingClientRect();
    const isTap = Math.min(Math.abs(end.clientX - from.clientX), Math.abs(end.clientY - from.clientY)) < shortestDrag;
    const reach = isTap ? (Math.min(picture.width, picture.height) * tappedSize) / 2 : 0;
    function extent(a: number, b: number, edge: number, length: number) {
      const share = (at: number) => Math.max(0, Math.min(1, (at - edge) / length));
      const first = share(Math.min(a, b) - reach);
      return [first, share(Math.max(a, b) + reach) - first] as const;
    }
    const [x, width] = extent(from.clientX, end.clientX, picture.left, picture.width);
    const [y, height] = extent(from.clientY, end.clientY, picture.top, picture.height);
    return { x, y, width, height };
  }

  // The stage would take a drag for a swipe, so these events stop here.
  function draw(canvas: HTMLElement) {
    canvas.onpointerdown = (event) => {
      event.stopPropagation();
      canvas.setPointerCapture(event.pointerId);
      start = event;
      drawn = boxTo(event, start);
    };
    canvas.onpointermove = (event) => start && (drawn = boxTo(event, start));
    canvas.onpointercancel = () => (start = drawn = undefined);
    canvas.onpointerup = async () => {
      start = undefined;
      if (drawn) await attempt(() => askWho(mediaId, { box: drawn }));
      drawn = undefined;
    };
  }
</script>

{#if faces}
  <div class="boxes" aria-hidden="true">
    {#each faces as { id, box, name } (id)}
      {#if box}
        <div class={['box', { pointed: viewed.pointedAt === id }]} style={styleOf(box)}>
          {#if name}<span class="clip">{name}</span>{/if}
        </div>
      {/if}
    {/each}
    {#if drawn}<div class="box pointed" style={styleOf(drawn)}></div>{/if}
    {#if viewed.marking}<div class="canvas" {@attach draw}></div>{/if}
  </div>
{/if}

<style>
  .boxes,
  .canvas {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  .canvas {
    cursor: crosshair;
    pointer-events: auto;
  }
  .box {
    position: absolute;
    border: 2px solid #ffffffb0;
    border-radius: 8px;
    box-shadow: 0 0 0 1px #00000050;
  }
  .pointed {
    border-color: var(--accent);
  }
  span {
    position: absolute;
    top: calc(100% + 6px);
    left: 50%;
    max-width: 160px;
    padding: 1px 9px;
    border-radius: 10px;
    background: #1b1a19d8;
    font-size: 0.8rem;
    translate: -50%;
  }
</style>
