import type { Landmark } from '../timeline/locate';
import type { MediaSource } from '../timeline/source';
import { Listing } from './listing';

/** After a change a list is read again, but only once it has rested this long for each page beyond its first. */
const restPerPageMs = 30_000;

/** One reading of the list, and how far the round has come in it. */
interface Reading {
  listing: Listing;
  at: number;
  /** In order: the first index that may not have been shown. */
  next?: number;
  /** Shuffled: the indexes that haven't been drawn. */
  undrawn?: number[];
}

/**
 * Says what comes next in a round, which shows each medium once. Indexes shift as media come and go, so it is IDs
 * that are remembered as shown. Its calls must not overlap.
 */
export class Playlist {
  readonly #shown = new Set<string>();
  #reading?: Reading;
  #outdated = false;
  #upcoming?: { id: string; shuffled: boolean };
  #last?: string;
  #from?: Landmark;

  constructor(private readonly source: MediaSource) {}

  /** In order, this round leaves out what comes before a medium. */
  beginAt(medium: Landmark) {
    this.#from = medium;
  }

  /** The list may have changed. */
  outdate() {
    this.#outdated = true;
  }

  /** What is to be shown next, until it is marked as shown. Undefined at the end of the round. */
  async peek(shuffled: boolean): Promise<string | undefined> {
    const reading = await this.#currentReading();
    if (this.#upcoming?.shuffled === shuffled) return this.#upcoming.id;
    // What was drawn and never shown goes back among the others.
    if (this.#upcoming) reading.undrawn = undefined;
    const id = await (shuffled ? this.#draw(reading) : this.#firstUnshown(reading));
    this.#upcoming = id ? { id, shuffled } : undefined;
    return id;
  }

  markShown(id: string) {
    this.#shown.add(id);
    this.#last = id;
    if (this.#upcoming?.id === id) this.#upcoming = undefined;
  }

  startRound() {
    this.#shown.clear();
    this.#from = undefined;
    this.#forgetReading();
  }

  #forgetReading() {
    this.#reading = undefined;
    this.#upcoming = undefined;
  }

  async #currentReading(): Promise<Reading> {
    const held = this.#reading;
    const rested = !held || Math.abs(Date.now() - held.at) >= (held.listing.pagesRead - 1) * restPerPageMs;
    if (held && !(this.#outdated && rested)) return held;
    this.#forgetReading();
    this.#outdated = false;
    this.#reading = { listing: await Listing.of(this.source), at: Date.now() };
    return this.#reading;
  }

  async #firstUnshown(reading: Reading): Promise<string | undefined> {
    const { listing } = reading;
    reading.next ??= this.#from ? await listing.indexOf(this.#from) : 0;
    for (; await listing.has(reading.next); reading.next++) {
      const id = await listing.at(reading.next);
      if (id && !this.#shown.has(id)) return id;
    }
    return undefined;
  }

  async #draw(reading: Reading): Promise<string | undefined> {
    const { listing } = reading;
    const undrawn = (reading.undrawn ??= Array.from({ length: await listing.count() }, (_, index) => index));
    // A round doesn't begin with the picture that ended the last, unless there is no other.
    let repeated: string | undefined;
    while (undrawn.length) {
      const place = Math.floor(Math.random() * undrawn.length);
      const id = await listing.at(undrawn[place] ?? 0);
      undrawn.copyWithin(place, -1);
      undrawn.pop();
      if (!id || this.#shown.has(id)) continue;
      if (id === this.#last) {
        repeated = id;
        continue;
      }
      if (repeated) reading.undrawn = undefined;
      return id;
    }
    return repeated;
  }
}
