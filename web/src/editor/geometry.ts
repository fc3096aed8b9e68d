// What the editor's controls do to a photo's edits. Crops are in fractions of the frame.
import type { Crop, Edits } from '../api/client';
import { wholeFrame } from '../viewer/placement';

export type Draft = Required<Edits>;
export type Corner = 'nw' | 'ne' | 'sw' | 'se';
export interface Step {
  x: number;
  y: number;
}

const smallest = 0.05;
const within = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export const draftOf = (edits?: Edits): Draft => ({
  rotation: 0,
  flipped: false,
  angle: 0,
  crop: wholeFrame,
  ...edits,
});

/** A quarter turn clockwise, as it is seen. A mirror reverses the sense of a turn that comes before it. */
export function turned({ crop, ...draft }: Draft): Draft {
  const rotation = ((draft.rotation + (draft.flipped ? 270 : 90)) % 360) as Draft['rotation'];
  const x = Math.max(1 - crop.y - crop.height, 0);
  return { ...draft, rotation, crop: { x, y: crop.x, width: crop.height, height: crop.width } };
}

export function mirrored({ crop, ...draft }: Draft): Draft {
  const x = Math.max(1 - crop.x - crop.width, 0);
  return { ...draft, flipped: !draft.flipped, angle: 0 - draft.angle, crop: { ...crop, x } };
}

export function moved(crop: Crop, by: Step): Crop {
  return { ...crop, x: within(crop.x + by.x, 0, 1 - crop.width), y: within(crop.y + by.y, 0, 1 - crop.height) };
}

/** Pulls one corner while the opposite one stays. A locked crop keeps its proportions. */
export function resized(crop: Crop, corner: Corner, by: Step, locked: boolean): Crop {
  const north = corner.startsWith('n');
  const west = corner.endsWith('w');
  const right = crop.x + crop.width;
  const bottom = crop.y + crop.height;
  const room = { width: west ? right : 1 - crop.x, height: north ? bottom : 1 - crop.y };
  const pulled = { width: crop.width + (west ? -by.x : by.x), height: crop.height + (north ? -by.y : by.y) };
  let width = within(pulled.width, smallest, room.width);
  let height = within(pulled.height, smallest, room.height);
  if (locked) {
    const least = Math.min(smallest / Math.min(crop.width, crop.height), 1);
    const most = Math.min(room.width / crop.width, room.height / crop.height);
    const scale = within((pulled.width / crop.width + pulled.height / crop.height) / 2, least, most);
    width = crop.width * scale;
    height = crop.height * scale;
  }
  return {
    x: west ? Math.max(right - width, 0) : crop.x,
    y: north ? Math.max(bottom - height, 0) : crop.y,
    width,
    height,
  };
}

/** The largest crop around the same middle whose width is this many times its height, both as fractions. */
export function shaped(crop: Crop, ratio: number): Crop {
  const width = within(ratio, smallest, 1);
  const height = within(1 / ratio, smallest, 1);
  return moved({ ...crop, width, height }, { x: (crop.width - width) / 2, y: (crop.height - height) / 2 });
}
