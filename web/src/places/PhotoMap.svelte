<script lang="ts">
  import { Minus, Plus } from 'lucide';
  import { onMount, untrack } from 'svelte';
  import { Retry } from '../api/retry.svelte';
  import { router, visitMemory } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import { toastFailure } from '../ui/toasts.svelte';
  import { createMap, type MapView } from './map';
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
  <div class="map" role="group" aria-label={t.mapKeys} bind:this={element}></div>
  <!-- Under the map: on it, the buttons would cover markers near the world's edge, beyond which it can't move. -->
  <div class="row">
    <p class="grow muted">
      {t.names} <a href="https://www.geonames.org/" rel="noreferrer" target="_blank">GeoNames</a> (CC BY 4.0) ·
      {t.mapFrom(tileUrl ? (tileUrl.split('/')[2] ?? '') : 'Natural Earth')}
    </p>
    <Button icon={Minus} label={t.zoomOut} repeats onclick={() => map.zoomBy(-1)} />
    <Button icon={Plus} label={t.zoomIn} repeats onclick={() => map.zoomBy(1)} />
  </div>
</section>

<style>
  .map {
    z-index: 0;
    height: max(300px, 56dvh);
    border-radius: 16px;
    background: light-dark(#dde7ea, #171e22);
    font: inherit;
  }
  .row {
    margin: 6px 0 12px 4px;
  }
  p {
    font-size: 0.76rem;
  }
  a {
    color: inherit;
  }
  .map :global {
    .land {
      fill: light-dark(#f7f2e8, #2e2b27);
      fill-opacity: 1;
      stroke: light-dark(#cfc6b6, #4a453e);
      stroke-width: 0.7;
    }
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
