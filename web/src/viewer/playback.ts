const askMs = 10_000;

/**
 * Whether a video failed because this browser can't play it. Browsers report a file that never arrived in the same
 * way as one that they don't understand, so this asks for a byte of it.
 */
export async function isRefused(video: HTMLVideoElement): Promise<boolean> {
  if (video.error?.code === MediaError.MEDIA_ERR_NETWORK) return false;
  const asking = { headers: { Range: 'bytes=0-0' }, cache: 'no-store', signal: AbortSignal.timeout(askMs) } as const;
  const answer = await fetch(video.src, asking).catch(() => undefined);
  return !!answer?.ok;
}

export function togglePlaying(video: HTMLVideoElement) {
  // If it can't play, its error event says why.
  if (video.paused) video.play().catch(() => {});
  else video.pause();
}
