<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { Retry } from '../api/retry.svelte';
  import { router, visitMemory } from '../shell/router.svelte';
  import { toastFailure } from '../ui/toasts.svelte';
  import { createMap, type MapView } from './map';
  import MapBar from './MapBar.svelte';
  import { t } from './messages';

  let { tileUrl }: { tileUrl?: string } = $props();

  const view = visitMemory<MapView>('map');
  const retry = new Retry();
  let element: HTMLElement;
  let map: ReturnType<typeof createMap>;

  onMount(() => {
    map = createMap(element, {
      tileUrl,
      view: view.read(),
      moved: view.write,
      open: ({ bounds }) => router.go(`/search?bounds=${encodeURIComponent(bounds.join())}`),
      failed(error) {
        if (!retry.failures) toastFailure(error);
        retry.fail();
      },
    });
    return map.remove;
  });

  $effect(() => {
    if (retry.round) untrack(map.resume);
  });
</script>

<section aria-label={t.map}>
  <div class="map world" role="group" aria-label={t.mapKeys} bind:this={element}></div>
  <MapBar {tileUrl} zoomBy={(steps) => map.zoomBy(steps)} />
</section>

<style>
  .map {
    height: max(300px, 56dvh);
  }
  .map :global {
    .cluster {
      border-radius: 13px;
    }
    .cluster > div {
      height: 100%;
      border: 2.5px solid #fff;
      border-radius: 13px;
      background: var(--outline);
      box-shadow: 0 2px 7px #0005;
    }
    .cluster img {
      width: 100%;
      height: 100%;
      border-radius: 10px;
      object-fit: cover;
    }
    .cluster span {
      position: absolute;
      top: -7px;
      right: -7px;
      min-width: 21px;
      padding: 0 6px;
      border-radius: 11px;
      background: var(--accent);
      color: var(--on-accent);
      font-size: 0.76rem;
      font-weight: 650;
      line-height: 21px;
      text-align: center;
      white-space: nowrap;
    }
  }
</style>
