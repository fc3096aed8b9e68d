import type { MediumSummary } from '../api/client';
import type { MediaList } from './list.svelte';
import { countFiles } from './stacks';

/** The media that the user has picked in a list. A range or a day includes what isn't loaded yet. */
export class Selection {
  /** Everything in the list is selected, loaded or not, except what is marked. Otherwise only that is. */
  all = $state(false);
  #marked = $state.raw(new Map<string, MediumSummary>());
  /** How many files the whole list stands for, once that has been read for `all`. */
  #filesInList = $state<number>();
  #last?: { id: string; index: number };

  /** As the list knows them now, where it still does. With `all`, these are only the loaded ones. */
  readonly media = $derived.by(() => {
    if (this.all) return this.#loaded.filter((medium) => this.has(medium));
    return [...this.#marked.values()].map((medium) => {
      const index = this.list.indexOf(medium.id);
      return (index !== undefined && this.list.at(index)) || medium;
    });
  });

  constructor(private readonly list: MediaList) {}

  get #loaded(): MediumSummary[] {
    return [...this.list.pages.values()].flatMap(({ items }) => items);
  }

  /** With `all`, it is a lower bound if the list doesn't know its length. */
  get size(): number {
    return this.all ? Math.max(1, this.list.count - this.#marked.size) : this.#marked.size;
  }

  /** How many files an action would touch, with those beneath the tops of stacks. */
  get files(): number {
    if (!this.all) return countFiles(this.media);
    return this.#filesInList === undefined ? this.size : this.#filesInList - countFiles([...this.#marked.values()]);
  }

  /** How many are left out of a list whose length is unknown, if the rest is selected. */
  get allBut(): number | undefined {
    return this.all && !this.list.source.months ? this.#marked.size : undefined;
  }

  has(medium: MediumSummary): boolean {
    return this.#marked.has(medium.id) !== this.all;
  }

  clear() {
    this.all = false;
    this.#marked = new Map();
    this.#last = undefined;
  }

  async selectAll() {
    this.clear();
    if (this.list.pages.size >= this.list.pageCount) return this.#set(this.#loaded, true);
    this.all = true;
    this.#filesInList = undefined;
    this.#filesInList = await this.list.source.countFiles?.();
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
    const next = new Map(this.#marked);
    for (const medium of media) {
      if (chosen !== this.all) next.set(medium.id, medium);
      else next.delete(medium.id);
    }
    this.#marked = next;
  }
}
