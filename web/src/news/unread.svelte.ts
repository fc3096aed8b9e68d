import { session } from '../account/session.svelte';
import { countUnreadNews } from '../api/client';

/** Call it in an effect, which then runs again whenever there may be other news. */
export function followNews() {
  void [session.revision, session.feed.own, session.feed.reactions];
}

/** How much of the news the user hasn't seen on any device. */
class Unread {
  count = $state(0);
  #round = 0;

  /** Call it in an effect. */
  keepFresh() {
    followNews();
    void this.reload();
  }

  /** After a failure, the feed's next hint asks again. */
  async reload() {
    const round = ++this.#round;
    const answer = await countUnreadNews().catch(() => undefined);
    if (answer && round === this.#round) this.count = answer.count;
  }
}

export const unread = new Unread();
