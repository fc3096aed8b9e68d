<!-- A map on which a click chooses a point. It opens at `near`, and follows what is chosen elsewhere. -->
<script lang="ts">
  import * as L from 'leaflet';
  import { onMount } from 'svelte';
  import MapBar from '../places/MapBar.svelte';
  import { drawWorld, emptyMap } from '../places/world';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import type { Point } from './point';

  interface Props {
    tileUrl?: string;
    near?: Point;
    chosen?: Point;
    choose: (point: Point) => void;
  }
  let { tileUrl, near, chosen, choose }: Props = $props();

  const townZoom = 6;
  const pin = L.marker([0, 0], {
    icon: L.divIcon({ className: 'pin', iconSize: [18, 18] }),
    interactive: false,
    keyboard: false,
  });
  let element: HTMLElement;
  let map = $state.raw<L.Map>();
  let clicked: Point | undefined;

  onMount(() => {
    const made = emptyMap(element, tileUrl);
    let removed = false;
    if (near) made.setView([near.lat, near.lon], townZoom);
    else made.fitWorld();
    made.on('click', ({ latlng }) => {
      clicked = { lat: latlng.lat, lon: latlng.wrap().lng };
      choose(clicked);
    });
    void attempt(() => drawWorld(made, tileUrl, () => removed));
    map = made;
    return () => {
      removed = true;
      made.remove();
    };
  });

  $effect(() => {
    const point = chosen ?? near;
    if (!map || !point) return void pin.remove();
    pin.setLatLng([point.lat, point.lon]).addTo(map);
    const isClicked = point.lat === clicked?.lat && point.lon === clicked.lon;
    if (!isClicked) map.setView(pin.getLatLng(), Math.max(map.getZoom(), townZoom), { animate: false });
  });
</script>

<div>
  <div class="world" role="group" aria-label={t.map} bind:this={element}></div>
  <MapBar {tileUrl} zoomBy={(steps) => map?.zoomIn(steps, { animate: false })} />
</div>

<style>
  .world {
    height: min(300px, 32dvh);
    cursor: crosshair;
    :global(.pin) {
      border: 3px solid #fff;
      border-radius: 50%;
      background: var(--accent);
      box-shadow: 0 1px 5px #0008;
    }
  }
</style>
