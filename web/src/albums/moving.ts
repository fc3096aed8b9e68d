import type { Album } from '../api/client';
import { insideOf, ownMembers } from '../share/inside';
import { t as share } from '../share/messages';
import { confirm } from '../ui/dialogs.svelte';
import { albums } from './albums.svelte';
import { t } from './messages';

/** Asks before a move shares an album. The albums must have just been read. */
export async function agreeToMove(albumId: string, parentId: string): Promise<boolean> {
  const album = albums.byId.get(albumId);
  const parent = albums.byId.get(parentId);
  if (!album || !parent?.sharesInside) return true;
  const inside = insideOf(albumId);
  const hasMembers = (one: Album) => ownMembers(one) > 0;
  return confirm({
    title: t.moveSharesTitle(album.title),
    text: t.sharesWhatIsInside(parent.title),
    list: [
      t.becomeShared(1 + inside.albums.length, album.count + inside.count),
      [album, ...inside.albums].some(hasMembers) && share.insideMembers,
    ],
    action: t.moveAndShare,
  });
}
