import { isInPlace } from '../folders/reach';
import type { Medium } from '../api/client';
import { abortedAfter } from '../api/signals';

const askMs = 10_000;
/** Twice the most that a copy needs. Many connections would stall on more. */
const heavyBitsPerSecond = 24_000_000;

/** Whether to try a video's original first. A heavy one is played only until there is a copy. */
export function prefersOriginal({ originalType, playbackUrl, size, durationSeconds }: Medium): boolean {
  if (!originalType || !document.createElement('video').canPlayType(originalType)) return false;
  return !playbackUrl || size * 8 <= heavyBitsPerSecond * (durationSeconds ?? 0);
}

/**
 * Whether a video failed because this browser can't play it. Browsers report a file that never arrived in the same
 * way as one that they don't understand, so this asks for a byte of it.
 */
export async function isRefused(video: HTMLVideoElement): Promise<boolean> {
  if (video.error?.code === MediaError.MEDIA_ERR_NETWORK) return false;
  const asking = { headers: { Range: 'bytes=0-0' }, cache: 'no-store', signal: abortedAfter(askMs) } as const;
  const answer = await fetch(video.src, asking).catch(() => undefined);
  // A link answers 409 for an original whose position it can neither show nor blank.
  return !!answer?.ok || (answer?.status === 409 && !isInPlace(video.src));
}

export function togglePlaying(video: HTMLVideoElement) {
  // If it can't play, its error event says why.
  if (video.paused) video.play().catch(() => {});
  else video.pause();
}
