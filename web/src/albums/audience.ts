import type { Album } from '../api/client';
import { t } from './messages';

/** Whether nobody but the user sees what goes into an album. */
export const isPrivate = ({ role, memberCount, linkCount }: Album) => role === 'owner' && !memberCount && !linkCount;

/** Who else sees an album. Those who are only invited count, since they can accept at any time. */
export function seenBy(album: Album): string {
  const { role, ownerName, memberCount, linkCount } = album;
  if (isPrivate(album)) return t.onlyYou;
  return role === 'owner'
    ? t.seenBy(memberCount, linkCount > 0)
    : t.seenWith(ownerName, memberCount - 1, linkCount > 0);
}

/** Whose an album is, and who sees it. */
export const audienceOf = (album: Album) =>
  `${album.role === 'owner' ? t.yours : t.theirs(album.ownerName)} · ${seenBy(album)}`;
