import { expect, test } from 'vitest';
import { draftOf, mirrored, moved, resized, shaped, turned } from './geometry';

const crop = { x: 0.25, y: 0.125, width: 0.5, height: 0.25 };

test('a turn takes the crop along, and goes the other way under a mirror', () => {
  const draft = draftOf({ angle: 3, crop });
  expect(turned(draft)).toMatchObject({
    rotation: 90,
    angle: 3,
    crop: { x: 0.625, y: 0.25, width: 0.25, height: 0.5 },
  });
  expect(turned(mirrored(draft))).toMatchObject({ rotation: 270, flipped: true, angle: -3 });
  expect(mirrored(mirrored(draft))).toEqual(draft);
});

test('a crop stays in the frame, and never turns inside out', () => {
  expect(moved(crop, { x: 2, y: -2 })).toEqual({ ...crop, x: 0.5, y: 0 });
  expect(resized(crop, 'nw', { x: -1, y: -1 }, false)).toEqual({ x: 0, y: 0, width: 0.75, height: 0.375 });
  expect(resized(crop, 'se', { x: -1, y: -1 }, false)).toEqual({ ...crop, width: 0.05, height: 0.05 });
});

test('a chosen shape is kept', () => {
  expect(shaped(crop, 0.5)).toEqual({ x: 0.25, y: 0, width: 0.5, height: 1 });
  expect(resized(crop, 'se', { x: 1, y: 1 }, true)).toEqual({ ...crop, width: 0.75, height: 0.375 });
});
