import { SvelteMap } from 'svelte/reactivity';
import { batchesOf, isPassing, type ReactionCount } from '../api/client';
import type { Channel } from './channel';

/** Tiles that come into view within this time are counted by one request. */
const gatherMs = 80;
const retryMs = 5000;

/** The counts of the media that are on the screen. */
export class Counts {
  /** Null for a medium that can't be reacted to. */
  readonly #known = new SvelteMap<string, ReactionCount | null>();
  readonly #watchers = new Set<{ mediaId: string }>();
  /** The request whose answer holds for each medium. One that has none is out of date. */
  readonly #askedIn = new Map<string, symbol>();
  #gathering = false;

  constructor(private readonly channel: Channel) {}

  of(mediaId: string) {
    return this.#known.get(mediaId);
  }

  /** Keeps a medium's count current until what it returns is called. */
  watch(mediaId: string): () => void {
    const watcher = { mediaId };
    this.#watchers.add(watcher);
    this.#readSoon();
    return () => void this.#watchers.delete(watcher);
  }

  refresh() {
    this.#askedIn.clear();
    this.#readSoon();
  }

  /** Shows a heart that the server has just taken. An answer that was under way is older than that. */
  setHearted(mediaId: string, hearted: boolean) {
    this.#known.set(mediaId, withHeart(this.of(mediaId), mediaId, hearted));
    this.#askedIn.delete(mediaId);
    this.#readSoon();
  }

  #readSoon() {
    if (this.#gathering) return;
    this.#gathering = true;
    setTimeout(() => {
      this.#gathering = false;
      const due = [...this.#watchers].map(({ mediaId }) => mediaId).filter((id) => !this.#askedIn.has(id));
      for (const ids of batchesOf(due)) void this.#read(ids);
    }, gatherMs);
  }

  async #read(ids: string[]) {
    const request = Symbol();
    const stillAsked = () => ids.filter((id) => this.#askedIn.get(id) === request);
    for (const id of ids) this.#askedIn.set(id, request);
    try {
      const counts = await this.channel.count(ids);
      for (const id of stillAsked()) this.#known.set(id, counts.find(({ mediaId }) => mediaId === id) ?? null);
    } catch (error) {
      for (const id of stillAsked()) this.#askedIn.delete(id);
      if (isPassing(error)) setTimeout(() => this.#readSoon(), retryMs);
    }
  }
}

/** A count as it is once the reader's own heart is there, or gone. */
export function withHeart(count: ReactionCount | null | undefined, mediaId: string, hearted: boolean): ReactionCount {
  const before = count ?? { mediaId, hearts: 0, comments: 0, hearted: false };
  return { ...before, hearted, hearts: before.hearts + Number(hearted) - Number(before.hearted) };
}
