import { session } from '../account/session.svelte';
import { albums } from '../albums/albums.svelte';
import { isPrivate } from '../albums/audience';
import type { AddedBy, Medium } from '../api/client';
import { formatInstant, joinFacts } from '../i18n/format';
import { t } from './messages';

function who({ userId, name = '' }: AddedBy): string {
  if (!userId) return t.addedByGuest;
  return userId === session.me?.id ? t.addedByYou : t.addedBy(name);
}

/** Who put a medium into each of its shared albums. A guest is named even once their link is gone. */
export const additionsOf = ({ addedBy = [] }: Medium) =>
  addedBy.flatMap((added) => {
    const album = albums.byId.get(added.albumId);
    if (!album || (isPrivate(album) && added.userId)) return [];
    return { albumId: album.id, who: who(added), where: joinFacts([album.title, formatInstant(added.at, 'shortDay')]) };
  });
