import { albums } from '../albums/albums.svelte';
import type { Album } from '../api/client';

/** How many members an album has of its own, beside those of the albums around it. */
export const ownMembers = ({ memberCount, above }: Album) => memberCount - (above?.members ?? 0);

/** All the albums inside one, at any depth, and what they hold. */
export function insideOf(albumId: string) {
  const inner = albums.inTreeOrder(albumId);
  return {
    albums: inner,
    count: inner.reduce((sum, { count }) => sum + count, 0),
    withMembers: inner.filter(ownMembers),
  };
}

/** Sharing an album that holds only other albums would show nothing without them. */
export const needsInside = ({ id, count }: Album) => !count && albums.childrenOf(id).length > 0;
