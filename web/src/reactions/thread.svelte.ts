import { untrack } from 'svelte';
import { batchSize, type Reaction } from '../api/client';
import type { ReactionQuery } from './channel';
import type { Reactions } from './reactions.svelte';

const timeOf = (reaction?: Reaction) => (reaction ? Date.parse(reaction.createdAt) : Infinity);

/** The newest comments or hearts of a medium or an album, kept current. Make it while a component mounts. */
export class Thread {
  /** The newest first. */
  items = $state.raw<Reaction[]>();
  failure = $state.raw<unknown>();
  #cursor = $state<string>();
  /** Reads take turns, so that earlier ones are added to the list that they were asked of. */
  #turn: Promise<unknown> = Promise.resolve();
  #refreshWaits = false;

  constructor(
    private readonly reactions: Reactions,
    private readonly query: Omit<ReactionQuery, 'cursor'>,
  ) {
    $effect(() => {
      void reactions.revision;
      untrack(() => this.refresh());
    });
  }

  get hasEarlier() {
    return !!this.#cursor;
  }

  /** Reads again as far back as is shown. */
  refresh() {
    if (this.#refreshWaits) return;
    this.#refreshWaits = true;
    this.#inTurn(async () => {
      this.#refreshWaits = false;
      const shown = this.items ?? [];
      const limit = Math.min(Math.max(this.query.limit, shown.length), batchSize);
      const items: Reaction[] = [];
      let cursor: string | undefined;
      do {
        const page = await this.reactions.channel.list({ ...this.query, limit, cursor });
        items.push(...page.items);
        cursor = page.nextCursor;
      } while (cursor && timeOf(items.at(-1)) > timeOf(shown.at(-1)));
      this.items = items;
      this.#cursor = cursor;
      this.failure = undefined;
    }).catch((error: unknown) => (this.failure = error));
  }

  showEarlier() {
    return this.#inTurn(async () => {
      if (!this.#cursor) return;
      const page = await this.reactions.channel.list({ ...this.query, cursor: this.#cursor });
      this.items = [...(this.items ?? []), ...page.items];
      this.#cursor = page.nextCursor;
    });
  }

  #inTurn(read: () => Promise<void>) {
    const done = this.#turn.then(read);
    this.#turn = done.catch(() => {}); // whoever asked hears of it
    return done;
  }
}
