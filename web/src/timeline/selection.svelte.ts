import type { MediumSummary } from '../api/client';
import type { MediaList } from './list.svelte';

/** The media that the user has picked in a list. A range or a day includes what isn't loaded yet. */
export class Selection {
  #chosen = $state.raw(new Map<string, MediumSummary>());
  #last?: { id: string; index: number };

  /** As the list knows them now, where it still does. */
  readonly media = $derived.by(() =>
    [...this.#chosen.values()].map((medium) => {
      const index = this.list.indexOf(medium.id);
      return (index !== undefined && this.list.at(index)) || medium;
    }),
  );

  constructor(private readonly list: MediaList) {}

  get size(): number {
    return this.#chosen.size;
  }

  has(medium: MediumSummary): boolean {
    return this.#chosen.has(medium.id);
  }

  clear() {
    this.#chosen = new Map();
    this.#last = undefined;
  }

  toggle(medium: MediumSummary, index: number) {
    this.#set([medium], !this.has(medium));
    this.#last = { id: medium.id, index };
  }

  /** Adds everything from the medium that was toggled last to this one. */
  async extendTo(medium: MediumSummary, index: number) {
    if (!this.#last) return this.toggle(medium, index);
    const from = this.list.indexOf(this.#last.id) ?? this.#last.index;
    this.#set(await this.list.walk(Math.min(from, index), 1, (_, at) => at <= Math.max(from, index)), true);
  }

  async setDay(index: number, day: string, chosen: boolean) {
    this.#set(await this.list.dayAround(index, day), chosen);
  }

  #set(media: MediumSummary[], chosen: boolean) {
    const next = new Map(this.#chosen);
    for (const medium of media) {
      if (chosen) next.set(medium.id, medium);
      else next.delete(medium.id);
    }
    this.#chosen = next;
  }
}
