import type { Part } from '../api/client';

const stallMs = 60_000;

/** The store didn't take a part. `status` is 0 if it didn't answer, and only the built-in store gives a `code`. */
export class PartFailed extends Error {
  constructor(
    readonly status: number,
    readonly code?: string,
  ) {
    super(`The store answered ${status}.`);
  }
}

/** Sends a part. It takes XMLHttpRequest, because fetch doesn't report progress. */
export function putPart(file: Blob, part: Part, signal: AbortSignal, progress: (sent: number) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    // A connection that died without a word would otherwise hang for many minutes.
    let watchdog = setTimeout(abort, stallMs);
    request.upload.onprogress = ({ loaded }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(abort, stallMs);
      progress(loaded);
    };
    request.onloadend = () => {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', abort);
      const stored = (request.status >= 200 && request.status < 300) || request.status === 412;
      progress(stored ? part.size : 0);
      if (stored) resolve();
      else reject(new PartFailed(request.status, request.response?.code));
    };
    signal.addEventListener('abort', abort);
    request.open('PUT', part.url);
    request.responseType = 'json';
    for (const [name, value] of Object.entries(part.headers)) {
      // The browser sets these itself, and complains if a page does.
      if (!/^(content-length|host)$/i.test(name)) request.setRequestHeader(name, value);
    }
    request.send(file.slice(part.offset, part.offset + part.size));
  });
}
