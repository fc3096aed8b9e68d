import {
  addLinkedComment,
  countLinkedReactions,
  giveLinkedHeart,
  listLinkedReactions,
  problemOf,
  removeLinkedReaction,
  takeLinkedHeart,
} from '../api/client';
import { guestKey, type Visit } from '../share/visit.svelte';
import type { Channel } from './channel';
import { visitorName } from './visitorName.svelte';

/** The channel of a link's visitor. */
export function linkChannel(visit: Visit): Channel {
  const { ask, feed } = visit;
  const guest = () => ({ xGuestKey: guestKey() });

  /** A name that the server refuses is asked for again. */
  async function signed(send: (name: string) => Promise<unknown>) {
    try {
      await send(visitorName.value);
    } catch (error) {
      if (problemOf(error)?.code === 'invalid_visitor_name') visitorName.set('');
      throw error;
    }
  }

  return {
    role: 'visitor',
    get offered() {
      return !!visit.album?.allowReactions;
    },
    get revision() {
      return `${feed.shared} ${feed.reactions}`;
    },
    writer: 'visitor',
    place: visit.token,
    list: (query) => ask((token, options) => listLinkedReactions(token, { ...query, ...guest() }, options)),
    count: async (ids) => (await ask((token, options) => countLinkedReactions(token, { ids }, guest(), options))).items,
    lookUp: visit.lookUp,
    introduce: async () => !!visitorName.value || visitorName.ask(),
    setHeart: (mediaId, given) =>
      given
        ? signed((name) => ask((token, options) => giveLinkedHeart(token, mediaId, { name }, guest(), options)))
        : ask((token, options) => takeLinkedHeart(token, mediaId, guest(), options)),
    comment: (mediaId, { text, key }) =>
      signed((name) =>
        ask((token, options) => addLinkedComment(token, mediaId, { text, key, name }, guest(), options)),
      ),
    remove: (reactionId) => ask((token, options) => removeLinkedReaction(token, reactionId, guest(), options)),
  };
}
