<!-- It goes under a map: on it, the buttons would cover markers near the world's edge, beyond which it can't move. -->
<script lang="ts">
  import { Minus, Plus } from 'lucide';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';

  let { tileUrl, zoomBy }: { tileUrl?: string; zoomBy: (steps: number) => unknown } = $props();
</script>

<div class="row">
  <p class="grow muted">
    {t.names} <a href="https://www.geonames.org/" rel="noreferrer" target="_blank">GeoNames</a> (CC BY 4.0) ·
    {t.mapFrom(tileUrl ? (tileUrl.split('/')[2] ?? '') : 'Natural Earth')}
  </p>
  <Button icon={Minus} label={t.zoomOut} repeats onclick={() => zoomBy(-1)} />
  <Button icon={Plus} label={t.zoomIn} repeats onclick={() => zoomBy(1)} />
</div>

<style>
  div {
    margin: 6px 0 12px 4px;
  }
  p {
    font-size: 0.76rem;
  }
  a {
    color: inherit;
  }
</style>
