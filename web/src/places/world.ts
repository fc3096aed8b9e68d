// What every map starts from.
import * as L from 'leaflet';
import 'leaflet/dist/leaflet.css';
import { loadOutline } from './outline';
import './world.css';

// The outline has no streets, so there is nothing to see any closer.
const closestOutline = 9;
const closestTiles = 18;

/** A map with nothing on it, in an element that has the class `world`. */
export const emptyMap = (element: HTMLElement, tileUrl?: string) =>
  L.map(element, {
    attributionControl: false,
    zoomControl: false,
    minZoom: 0,
    zoomSnap: 0.25,
    maxZoom: tileUrl ? closestTiles : closestOutline,
    maxBounds: L.latLngBounds([-85, -200], [85, 200]),
    maxBoundsViscosity: 1,
  });

/** Draws a tile server's map, or else the built-in outline. */
export async function drawWorld(map: L.Map, tileUrl: string | undefined, isRemoved: () => boolean) {
  // Public tile servers ask to be told which site uses them.
  if (tileUrl) return L.tileLayer(tileUrl, { noWrap: true, referrerPolicy: 'strict-origin' }).addTo(map);
  const outline = await loadOutline();
  if (!isRemoved())
    L.polygon(outline, { className: 'land', interactive: false, renderer: L.svg({ padding: 0.5 }) }).addTo(map);
}
