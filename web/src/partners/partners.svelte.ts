import { session } from '../account/session.svelte';
import { listPartners, type Partnership } from '../api/client';
import { connection } from '../api/connection.svelte';

/** The people with whom the user shares a library, either way, and the offers that wait for an answer. */
class Partners {
  all = $state.raw<Partnership[]>();
  failure = $state.raw<unknown>();
  readonly offers = $derived(this.all?.filter(({ received }) => received && !received.accepted) ?? []);

  #asked = 0;

  /** Call it in an effect. Every change of a partnership raises the revision of both users. */
  keepFresh() {
    void [session.revision, connection.returns];
    void this.reload();
  }

  async reload() {
    const round = ++this.#asked;
    try {
      const { items } = await listPartners();
      if (round !== this.#asked) return;
      this.all = items;
      this.failure = undefined;
    } catch (error) {
      if (round === this.#asked) this.failure = error;
    }
  }

  /** The terms on which the user sees someone's library, if they do. */
  termsFrom(ownerId: string) {
    const terms = this.all?.find(({ userId }) => userId === ownerId)?.received;
    return terms?.accepted ? terms : undefined;
  }
}

export const partners = new Partners();
