// The files that Android's share sheet has handed to the service worker wait in a cache, for the page to ask about them.

/** The service worker is one file with no imports, and has this name too. */
const sharedCache = 'shared';

export async function sharedFiles(): Promise<File[]> {
  if (!('caches' in window)) return [];
  const cache = await caches.open(sharedCache);
  const files: File[] = [];
  for (const request of await cache.keys()) {
    const kept = await cache.match(request);
    if (!kept) continue;
    const query = new URL(request.url).searchParams;
    const content = await kept.blob();
    files.push(
      new File([content], query.get('name') ?? '', { type: content.type, lastModified: Number(query.get('time')) }),
    );
  }
  return files;
}

export const forgetSharedFiles = () => caches.delete(sharedCache);
