// The lists that a visitor's gallery and slideshow read.
import {
  listLinkedAlbums,
  listLinkedMedia,
  listLinkedMonths,
  lookUpLinkedMedia,
  type LinkedBranch,
} from '../api/client';
import type { MediaSource } from '../timeline/source';

/** Calls one of a link's operations with its token and the visitor's pass. */
export type Ask = <Answer>(
  call: (token: string, options: { headers: Record<string, string> }) => Promise<Answer>,
) => Promise<Answer>;

/** What one of a link's albums holds itself; without an ID, the link's own. */
export const albumSource = (ask: Ask, albumId?: string): MediaSource => ({
  months: async () => (await ask((token, options) => listLinkedMonths(token, { albumId }, options))).items,
  page: (query, signal) =>
    ask((token, options) => listLinkedMedia(token, { ...query, albumId }, { ...options, signal })),
  lookUp: async (ids) => (await ask((token, options) => lookUpLinkedMedia(token, { ids }, {}, options))).items,
});

/** An album and those inside it. The server lists each album before its own. */
function branchOf(albums: LinkedBranch[], albumId = albums[0]?.id): LinkedBranch[] {
  const within = new Set([albumId]);
  for (const { id, parentId } of albums) if (parentId && within.has(parentId)) within.add(id);
  return albums.filter(({ id }) => within.has(id));
}

/** An album and those inside it, one after another, for a slideshow. Each album takes the place of a month. */
export const branchSource = (ask: Ask, albumId?: string): MediaSource => ({
  async months() {
    const { items } = await ask((token, options) => listLinkedAlbums(token, {}, options));
    return branchOf(items, albumId).flatMap(({ id, count }) => (count ? { month: id, count } : []));
  },
  page: ({ month, skip, limit }) => albumSource(ask, month).page({ skip, limit }),
  lookUp: albumSource(ask).lookUp,
});

/** Some media in a given order. */
export const chosenSource = ({ lookUp }: MediaSource, ids: () => string[]): MediaSource => ({
  async page({ limit, cursor }) {
    const start = Number(cursor ?? 0);
    const wanted = ids().slice(start, start + limit);
    const found = new Map((wanted.length ? await lookUp(wanted) : []).map((medium) => [medium.id, medium]));
    const nextCursor = start + limit < ids().length ? String(start + limit) : undefined;
    return { items: wanted.flatMap((id) => found.get(id) ?? []), nextCursor };
  },
  lookUp,
});
