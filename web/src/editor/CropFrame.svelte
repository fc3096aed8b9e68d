<!-- The crop over a picture. It and its corners move by dragging, or by the arrow keys. -->
<script lang="ts">
  import type { Crop } from '../api/client';
  import { moved, resized, type Corner, type Step } from './geometry';
  import { t } from './messages';

  interface Props {
    crop: Crop;
    /** Of the picture, in pixels. */
    size: { width: number; height: number };
    locked: boolean;
  }
  let { crop = $bindable(), size, locked }: Props = $props();

  const corners: Corner[] = ['nw', 'ne', 'sw', 'se'];
  const arrows: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  let grip: { pointerId: number; x: number; y: number; crop: Crop } | undefined;

  function handle(corner?: Corner) {
    const pull = (from: Crop, by: Step) => (crop = corner ? resized(from, corner, by, locked) : moved(from, by));
    return {
      onpointerdown({ pointerId, clientX: x, clientY: y, currentTarget }: PointerEvent) {
        (currentTarget as Element).setPointerCapture(pointerId);
        grip = { pointerId, x, y, crop };
      },
      onpointermove({ pointerId, clientX, clientY }: PointerEvent) {
        if (grip?.pointerId !== pointerId) return;
        pull(grip.crop, { x: (clientX - grip.x) / size.width, y: (clientY - grip.y) / size.height });
      },
      onlostpointercapture: () => (grip = undefined),
      onkeydown(event: KeyboardEvent) {
        const [x, y] = arrows[event.key] ?? [];
        if (x === undefined || y === undefined) return;
        event.preventDefault();
        const stride = event.shiftKey ? 0.1 : 0.01;
        pull(crop, { x: x * stride, y: y * stride });
      },
    };
  }

  const percent = (share: number) => `${share * 100}%`;
  const inset = $derived([crop.y, 1 - crop.x - crop.width, 1 - crop.y - crop.height, crop.x].map(percent).join(' '));
</script>

<div class="shade"><div style:inset></div></div>
<div class="crop" style:inset>
  <button type="button" class="kept" aria-label={t.kept} {...handle()}></button>
  {#each corners as corner (corner)}
    <button type="button" class={['corner', corner]} aria-label={t.corners[corner]} {...handle(corner)}></button>
  {/each}
</div>

<style>
  div,
  button {
    position: absolute;
    touch-action: none;
  }
  .shade {
    inset: 0;
    overflow: clip;
    div {
      box-shadow: 0 0 0 100vmax #000000a0;
    }
  }
  /* The lines at the thirds help to get a horizon level. */
  .kept {
    --thirds: #0000 33.2%, #ffffff70 0 33.5%, #0000 0 66.5%, #ffffff70 0 66.8%, #0000 0;
    inset: 0;
    border: 1px solid #fff;
    border-radius: 0;
    background: linear-gradient(var(--thirds)), linear-gradient(90deg, var(--thirds));
    cursor: move;
  }
  .corner {
    width: 44px;
    height: 44px;
    border-radius: 50%;
    background: radial-gradient(circle, #fff 8px, #00000080 9px, #0000 11px);
  }
  .nw {
    inset: -22px auto auto -22px;
    cursor: nwse-resize;
  }
  .ne {
    inset: -22px -22px auto auto;
    cursor: nesw-resize;
  }
  .sw {
    inset: auto auto -22px -22px;
    cursor: nesw-resize;
  }
  .se {
    inset: auto -22px -22px auto;
    cursor: nwse-resize;
  }
</style>
