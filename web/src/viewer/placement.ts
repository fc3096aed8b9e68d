import type { Edits } from '../api/client';

export const wholeFrame = { x: 0, y: 0, width: 1, height: 1 };

/** The size and the transform that make an unedited picture, at the top left of a frame, show there as its edits say. */
export function placement({ rotation = 0, flipped, angle = 0, crop = wholeFrame }: Edits, shown: Size) {
  const frame = { width: shown.width / crop.width, height: shown.height / crop.height };
  const tilt = (Math.abs(angle) * Math.PI) / 180;
  const zoom = Math.cos(tilt) + Math.sin(tilt) * Math.max(frame.width / frame.height, frame.height / frame.width);
  const { width, height } = rotation % 180 ? { width: frame.height, height: frame.width } : frame;
  const left = (0.5 - crop.x) * frame.width - width / 2;
  const top = (0.5 - crop.y) * frame.height - height / 2;
  const tilted = `translate(${left}px, ${top}px) rotate(${angle}deg)`;
  return { width, height, transform: `${tilted} scale(${flipped ? -zoom : zoom}, ${zoom}) rotate(${rotation}deg)` };
}

interface Size {
  width: number;
  height: number;
}
