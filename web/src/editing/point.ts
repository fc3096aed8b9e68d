export interface Point {
  lat: number;
  lon: number;
}

/** Reads "48.858, 2.294", as maps copy a position. */
export function pointIn(text: string): Point | undefined {
  const [, lat, lon] = /^\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)\s*$/.exec(text)?.map(Number) ?? [];
  if (lat === undefined || lon === undefined || Math.abs(lat) > 90 || Math.abs(lon) > 180) return undefined;
  return { lat, lon };
}
