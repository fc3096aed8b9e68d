import { session } from '../account/session.svelte';
import { isPrivate } from '../albums/audience';
import {
  addComment,
  countReactions,
  giveHeart,
  listReactions,
  removeReaction,
  takeHeart,
  type Album,
} from '../api/client';
import { lookUp } from '../timeline/source';
import type { Channel } from './channel';
import { hasReactions } from './hasReactions';

/** The channel of an album's owner or member. Make it while a component mounts, and another for another album. */
export function albumChannel(album: () => Album): Channel {
  const { id } = album();
  const shared = $derived(!isPrivate(album()));
  let remembered = $state(false);

  // What was said stays when the last link or member goes.
  $effect(() => {
    if (shared) return;
    hasReactions(id).then(
      (has) => (remembered = has),
      () => {}, // the album is of use without them, and the next visit asks again
    );
  });

  return {
    get role() {
      return album().role === 'owner' ? 'owner' : 'member';
    },
    get offered() {
      return shared || remembered;
    },
    get revision() {
      return `${session.revision} ${session.feed.reactions}`;
    },
    writer: session.user.id,
    place: id,
    list: (query) => listReactions(id, query),
    count: async (ids) => (await countReactions(id, { ids })).items,
    lookUp,
    introduce: async () => true,
    setHeart: (mediaId, given) => (given ? giveHeart : takeHeart)(id, mediaId),
    comment: (mediaId, comment) => addComment(id, mediaId, comment),
    remove: (reactionId, allFrom) => removeReaction(id, reactionId, { allFrom }),
  };
}
