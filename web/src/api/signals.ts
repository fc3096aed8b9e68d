// In place of `AbortSignal.any` and `AbortSignal.timeout`, which old tablets and TVs lack.

/** Aborts `to` when `from` is aborted, until the function that it returns is called. */
export function forwardAbort(from: AbortSignal | null | undefined, to: AbortController): () => void {
  const abort = () => to.abort(from?.reason);
  if (from?.aborted) abort();
  from?.addEventListener('abort', abort);
  return () => from?.removeEventListener('abort', abort);
}

export function abortedAfter(ms: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}
