import { connection } from './connection.svelte';
import { Unanswered, Unreachable } from './errors';
import { forwardAbort } from './signals';

/** How long the server may be silent. A change may have to wait its turn. */
const patienceMs = { read: 20_000, change: 60_000 };

/** Whether a proxy answered for a server that it can't reach. */
export function isFromProxy({ status, headers }: Response): boolean {
  return status === 502 || status === 504 || (status === 503 && !headers.get('Content-Type')?.includes('problem+json'));
}

/** `fetch` that always ends, answers only with a whole body, and notes whether the server was reached. */
export async function send(url: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  const reading = (init.method ?? 'GET') === 'GET';
  const request = new AbortController();
  const stopForwarding = forwardAbort(init.signal, request);
  let timer: ReturnType<typeof setTimeout> | undefined;
  function keepWaiting() {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), reading ? patienceMs.read : patienceMs.change);
  }

  try {
    keepWaiting();
    const response = await fetch(url, { ...init, signal: request.signal });
    // The generated client would take a body that was cut off for an empty one.
    const body = response.clone().body?.getReader();
    while (body && !(await body.read()).done) keepWaiting();
    if (isFromProxy(response)) throw new Unreachable();
    connection.report(true);
    return response;
  } catch (cause) {
    if (init.signal?.aborted) throw cause;
    connection.report(false);
    if (request.signal.aborted && !reading) throw new Unanswered('The server did not answer.', { cause });
    throw new Unreachable('The server could not be reached.', { cause });
  } finally {
    stopForwarding();
    clearTimeout(timer);
  }
}
