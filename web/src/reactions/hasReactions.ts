import { listReactions } from '../api/client';

/** Whether anybody has given a heart or written a comment in an album. */
export async function hasReactions(albumId: string): Promise<boolean> {
  const kinds = ['comment', 'heart'] as const;
  const pages = await Promise.all(kinds.map((kind) => listReactions(albumId, { kind, limit: 1 })));
  return pages.some(({ items }) => items.length);
}
