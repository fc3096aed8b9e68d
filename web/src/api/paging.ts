/** How many entries the API takes, or gives, in one call. */
export const batchSize = 500;

/** An operation on some media. */
export type Call = (selection: { ids: string[] }) => Promise<unknown>;

/** Cuts a list into as many at a time as the API takes. */
export function* batchesOf<Entry>(entries: Entry[]) {
  for (let start = 0; start < entries.length; start += batchSize) yield entries.slice(start, start + batchSize);
}

/** Calls an operation for any number of IDs. */
export async function inBatches(ids: string[], call: Call) {
  for (const batch of batchesOf(ids)) await call({ ids: batch });
}

/** Reads a paged list to its end. */
export async function allPages<Entry>(
  page: (paging: { limit: number; cursor?: string }) => Promise<{ items: Entry[]; nextCursor?: string }>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await page({ limit: batchSize, cursor });
    entries.push(...items);
    cursor = nextCursor;
  } while (cursor);
  return entries;
}
