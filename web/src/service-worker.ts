// Keeps the app's own files, so that it opens without a network and can say so. Photos and the API are never kept.
declare const BUILD: string;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const on = (type: string, handle: (event: WorkerEvent) => void) =>
  addEventListener(type, (event) => handle(event as WorkerEvent));

/** Holds the files from Android's share sheet until their page has asked about them. */
const sharedCache = 'shared';

async function keepShell() {
  const page = await fetch('/');
  const cache = await caches.open(BUILD);
  await cache.addAll(['/icon.svg', ...new Set((await page.clone().text()).match(/\/assets\/[^"]+/g))]);
  await cache.put('/', page);
}

async function dropOlderBuilds() {
  for (const name of await caches.keys()) if (name !== BUILD && name !== sharedCache) await caches.delete(name);
}

async function keptOrFetched(request: Request) {
  const cache = await caches.open(BUILD);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) void cache.put(request, response.clone());
  return response;
}

async function keepSharedFiles(request: Request) {
  const cache = await caches.open(sharedCache);
  for (const file of (await request.formData()).getAll('files')) {
    if (!(file instanceof File)) continue;
    const query = new URLSearchParams({ name: file.name, time: String(file.lastModified) });
    await cache.put(`/shared/${crypto.randomUUID()}?${query.toString()}`, new Response(file));
  }
}

async function receiveShare(request: Request) {
  try {
    await keepSharedFiles(request);
    return Response.redirect('/shared', 303);
  } catch {
    await caches.delete(sharedCache); // some of the files mustn't pass for all
    return Response.redirect('/shared?failed', 303);
  }
}

on('install', (event) => event.waitUntil(keepShell()));
on('activate', (event) => event.waitUntil(dropOlderBuilds()));
on('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || /^\/(api|files|in-place)\//.test(pathname)) return;
  if (event.request.method === 'POST' && pathname === '/shared') {
    event.respondWith(receiveShare(event.request));
  } else if (event.request.mode === 'navigate') {
    event.respondWith(fetch(event.request).catch(async () => (await caches.match('/')) ?? Response.error()));
  } else if (pathname.startsWith('/assets/') || pathname === '/icon.svg') {
    event.respondWith(keptOrFetched(event.request));
  }
});

export {};
