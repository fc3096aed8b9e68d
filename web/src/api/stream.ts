// Reads server-sent events. The browser's EventSource can't send a token other than in the URL.
import { sendAsUser } from './access';
import { connection } from './connection.svelte';
import { Unreachable } from './errors';
import { isFromProxy } from './send';
import { forwardAbort } from './signals';

/** The server says something every 15 seconds. */
const patienceMs = 25_000;

/** An operation of the API that answers with events. Without an `Authorization` header it is called as the user. */
export interface StreamAddress {
  path: string;
  headers?: Record<string, string>;
}

async function open(url: RequestInfo | URL, init?: RequestInit) {
  const response = await fetch(url, init).catch(() => undefined);
  init?.signal?.throwIfAborted();
  const reached = !!response && !isFromProxy(response);
  connection.report(reached);
  if (!reached) throw new Unreachable('The server could not be reached.');
  return response;
}

/** Calls `hear` with the data of each event, and says how the stream ended. It never fails. */
export async function readStream(
  { path, headers }: StreamAddress,
  stopped: AbortSignal,
  hear: (data: string) => void,
): Promise<'closed' | 'refused' | 'silent'> {
  const request = new AbortController();
  const stopForwarding = forwardAbort(stopped, request);
  let timer: ReturnType<typeof setTimeout> | undefined;
  function keepWaiting() {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), patienceMs);
  }

  try {
    keepWaiting();
    const { signal } = request;
    // A browser makes a second tab's request wait for the first's answer if that might be cached.
    const response = await sendAsUser(`/api/v1${path}`, { headers, signal, cache: 'no-store' }, open);
    if (!response.ok || !response.body) return 'refused';
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unfinished = '';
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      keepWaiting();
      const lines = (unfinished + decoder.decode(read.value)).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line.startsWith('data: ')) hear(line.slice('data: '.length));
    }
    return 'closed';
  } catch {
    return request.signal.aborted && !stopped.aborted ? 'silent' : 'closed';
  } finally {
    stopForwarding();
    clearTimeout(timer);
  }
}
