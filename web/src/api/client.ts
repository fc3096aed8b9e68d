// The generated client, with the access token kept fresh behind it. Import the API from here.
import { HttpError } from '@oazapfts/runtime';
import { connection } from './connection.svelte';
import { defaults, refresh, type Problem, type Tokens } from './generated';

export * from './generated';

/** The server could not be reached. */
export class Unreachable extends Error {}

/** A change was sent, and no answer came in time: it may have been made. */
export class Unanswered extends Unreachable {}

/** How long the server may be silent. A change may have to wait its turn. */
const patienceMs = { read: 20_000, change: 60_000 };
const renewEarlyMs = 60_000;
const mostIds = 500;

let access: { token: string; renewAt: number } | undefined;
let userId: string | undefined;
let renewing: Promise<void> | undefined;

/** What the session wants to hear of. */
export const listeners = {
  signedOut: () => {},
  otherUser: () => {},
  reached: undefined as ((reached: boolean) => void) | undefined,
};

/** Starts or ends sending an access token. It lives in memory alone; the refresh token is an HttpOnly cookie. */
export function useTokens(tokens: Tokens | undefined) {
  userId ??= tokens?.userId;
  // Tabs share the cookie. What this page holds, such as an upload, must never go to an account that logged in since.
  if (tokens && tokens.userId !== userId) {
    listeners.otherUser();
    throw new HttpError(401, { code: 'unauthorized' }, new Headers());
  }
  access = tokens && { token: tokens.accessToken, renewAt: Date.now() + tokens.expiresIn * 1000 - renewEarlyMs };
}

/** Trades the cookie for an access token, once for all who ask at the same time. */
export function renew(): Promise<void> {
  return (renewing ??= refresh({}, { fetch: send })
    .then(useTokens, (error: unknown) => {
      if (statusOf(error) === 401) listeners.signedOut();
      throw error;
    })
    .finally(() => (renewing = undefined)));
}

function report(reached: boolean) {
  connection.report(reached);
  listeners.reached?.(reached);
}

/** Whether a proxy answered for a server that it can't reach. */
function isFromProxy({ status, headers }: Response): boolean {
  return status === 502 || status === 504 || (status === 503 && !headers.get('Content-Type')?.includes('problem+json'));
}

async function send(url: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  const reading = (init.method ?? 'GET') === 'GET';
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function keepWaiting() {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), reading ? patienceMs.read : patienceMs.change);
  }

  try {
    keepWaiting();
    const signal = init.signal ? AbortSignal.any([init.signal, silence.signal]) : silence.signal;
    const response = await fetch(url, { ...init, signal });
    // The generated client would take a body that was cut off for an empty one.
    const body = response.clone().body?.getReader();
    while (body && !(await body.read()).done) keepWaiting();
    if (isFromProxy(response)) throw new Unreachable();
    report(true);
    return response;
  } catch (cause) {
    if (init.signal?.aborted) throw cause;
    report(false);
    if (silence.signal.aborted && !reading) throw new Unanswered('The server did not answer.', { cause });
    throw new Unreachable('The server could not be reached.', { cause });
  } finally {
    clearTimeout(timer);
  }
}

defaults.fetch = async (url, init) => {
  const headers = new Headers(init?.headers);
  if (!access || headers.has('Authorization')) return send(url, init);
  const sendSigned = () => {
    headers.set('Authorization', `Bearer ${access?.token}`);
    return send(url, { ...init, headers });
  };
  if (Date.now() > access.renewAt) await renew();
  const response = await sendSigned();
  if (!response.headers.has('WWW-Authenticate')) return response;
  await renew();
  return sendSigned();
};

/** The HTTP status of a failed call. */
export const statusOf = (error: unknown) => (error instanceof HttpError ? error.status : undefined);

/** Whether the same call may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || [429, 500, 503].includes(statusOf(error) ?? 0);
}

/** What the server said of a failed call. */
export const problemOf = (error: unknown) =>
  error instanceof HttpError && error.data?.code ? (error.data as Problem) : undefined;

/** Cuts a list into as many at a time as the API takes. */
export function* batchesOf<Entry>(entries: Entry[]) {
  for (let start = 0; start < entries.length; start += mostIds) yield entries.slice(start, start + mostIds);
}

/** Calls an operation for any number of IDs. */
export async function inBatches(ids: string[], call: (selection: { ids: string[] }) => Promise<unknown>) {
  for (const batch of batchesOf(ids)) await call({ ids: batch });
}

/** Reads a paged list to its end. */
export async function allPages<Entry>(
  page: (paging: { limit: number; cursor?: string }) => Promise<{ items: Entry[]; nextCursor?: string }>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await page({ limit: 500, cursor });
    entries.push(...items);
    cursor = nextCursor;
  } while (cursor);
  return entries;
}
