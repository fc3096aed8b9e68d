import * as L from 'leaflet';
import { listClusters, type Cluster } from '../api/client';
import { whose } from '../household/whose.svelte';
import { formatNumber } from '../i18n/format';
import { attempt } from '../ui/toasts.svelte';
import { mergeOverlapping } from './merge';
import { t } from './messages';
import { drawWorld, emptyMap } from './world';

export interface MapView {
  lat: number;
  lon: number;
  zoom: number;
}

interface MapOptions {
  /** A template such as https://tiles.example/{z}/{x}/{y}.png. Without it, the built-in outline is drawn. */
  tileUrl?: string;
  view: MapView | null;
  moved(view: MapView): void;
  /** A cluster that zooming wouldn't split was chosen. */
  open(cluster: Cluster): void;
  /** A part of the map didn't load. `resume` tries it again. */
  failed(error: unknown): void;
}

const markerSize = 56;

const within = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

function markerOf(cluster: Cluster): L.Marker {
  const html = Object.assign(document.createElement('div'), { role: 'img', ariaLabel: t.cluster(cluster.count) });
  if (cluster.cover) html.append(Object.assign(new Image(), { src: cluster.cover.tileUrl, alt: '' }));
  if (cluster.count > 1)
    html.append(Object.assign(document.createElement('span'), { textContent: formatNumber(cluster.count) }));
  const icon = L.divIcon({ html, className: 'cluster', iconSize: [markerSize, markerSize] });
  return L.marker([cluster.lat, cluster.lon], { icon, riseOnHover: true });
}

/** Draws the media of the user or their household on a map in `element`. */
export function createMap(element: HTMLElement, { tileUrl, view, moved, open, failed }: MapOptions) {
  const map = emptyMap(element, tileUrl);
  const markers = L.layerGroup().addTo(map);
  let asking = new AbortController();
  let removed = false;
  const unfinished = new Set<() => Promise<unknown>>();

  function run(work: () => Promise<unknown>) {
    unfinished.delete(work);
    work().catch((error: unknown) => {
      unfinished.add(work);
      if (!removed) failed(error);
    });
  }

  /** Where the media within some bounds really are. A cluster's own bounds are its grid cell's, so it looks ever closer. */
  async function extentOf(bounds: number[], fromZoom: number): Promise<L.LatLngBounds> {
    const zoom = Math.min(Math.ceil(fromZoom) + 3, map.getMaxZoom());
    const { items } = await listClusters({ ...whose.query, bounds: bounds.join(), zoom });
    if (items.length === 1 && items[0] && zoom < map.getMaxZoom()) return extentOf(items[0].bounds, zoom);
    return L.latLngBounds(items.map(({ lat, lon }) => [lat, lon]));
  }

  async function fit() {
    const extent = await extentOf([-180, -90, 180, 90], 0);
    if (removed) return;
    if (extent.isValid()) map.fitBounds(extent, { padding: [markerSize * 0.7, markerSize * 0.7], maxZoom: 6 });
    else map.fitWorld();
  }

  async function choose(cluster: Cluster) {
    const extent = cluster.count > 1 ? await extentOf(cluster.bounds, map.getZoom()) : undefined;
    if (removed) return;
    if (!extent?.isValid()) return open(cluster);
    const closest = (corner: L.LatLng) => map.project(corner, map.getMaxZoom());
    const splits = closest(extent.getNorthWest()).distanceTo(closest(extent.getSouthEast())) > 2 * markerSize;
    const zoom = map.getBoundsZoom(extent, false, L.point(3 * markerSize, 3 * markerSize));
    if (splits && zoom > map.getZoom()) map.setView(extent.getCenter(), zoom);
    else open(cluster);
  }

  async function drawClusters() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const seen = map.getBounds().pad(0.1);
    const bounds = [
      within(seen.getWest(), 180),
      within(seen.getSouth(), 90),
      within(seen.getEast(), 180),
      within(seen.getNorth(), 90),
    ];
    const asked = { ...whose.query, bounds: bounds.join(), zoom: Math.ceil(map.getZoom()) };
    const answer = await listClusters(asked, { signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!answer || signal.aborted) return;
    // Focusing a marker may pan the map, and the keyboard's place must outlive the redraw.
    const focused = (markers.getLayers() as L.Marker[])
      .find((marker) => marker.getElement() === document.activeElement)
      ?.getLatLng();
    markers.clearLayers();
    for (const cluster of mergeOverlapping(answer.items, ({ lat, lon }) => map.project([lat, lon]), markerSize)) {
      const marker = markerOf(cluster).addTo(markers);
      marker.on('click', () => attempt(() => choose(cluster)));
      marker.on('keydown', ({ originalEvent }) => originalEvent.key === 'Enter' && attempt(() => choose(cluster)));
      if (focused?.equals(marker.getLatLng())) marker.getElement()?.focus({ preventScroll: true });
    }
    if (focused && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
  }

  map.on('moveend', () => {
    moved({ lat: map.getCenter().lat, lon: map.getCenter().lng, zoom: map.getZoom() });
    run(drawClusters);
  });
  if (view) map.setView([view.lat, view.lon], view.zoom);
  else run(fit);
  run(() => drawWorld(map, tileUrl, () => removed));

  return {
    zoomBy: (steps: number) => map.zoomIn(steps),
    resume: () => [...unfinished].forEach(run),
    remove() {
      removed = true;
      asking.abort();
      map.remove();
    },
  };
}
