import type { MediumSummary } from '../api/client';
import { dayOf, lastAtMost, monthAt, withStarts, type Month } from './calendar';
import { locate, type Landmark } from './locate';
import { pageSize, pageStarts, readNextPage, readPage, type Page } from './pages';
import type { MediaSource } from './source';

const mostPagesKept = 40;

/** A list of any length, of which only the pages near the reader are in memory. */
export class MediaList {
  /** Empty for a source that has only cursors. */
  months = $state.raw<Month[]>([]);
  pages = $state.raw(new Map<number, Page>());
  /** Counts the times that the list was read afresh; 0 until the first. */
  version = $state(0);
  failure = $state.raw<unknown>();

  #starts = $state.raw([0]);
  readonly #last = $derived(this.pages.get(this.pages.size - 1));
  readonly #indexes = $derived(
    new Map(
      [...this.pages.values()].flatMap(({ start, items }) => items.map(({ id }, at) => [id, start + at] as const)),
    ),
  );

  #loading = new Map<number, { page: Promise<Page | undefined>; abort?: AbortController }>();
  /** The indexes around the reader. */
  #watched: [first: number, last: number];
  #refreshing?: Promise<void>;
  #outdated = false;
  #readAt = 0;

  /** `around` is the index that will be shown first. */
  constructor(
    readonly source: MediaSource,
    around = 0,
  ) {
    this.#watched = [Math.max(0, around - 20), around ? around + 80 : 0];
  }

  /** An album in manual order isn't, and the server gives it as one stretch with no month. */
  get byDate(): boolean {
    return this.months[0]?.month !== '0000-00';
  }

  /** With only cursors, it is how many are known so far. */
  get count(): number {
    if (this.source.months) return this.#starts.at(-1) ?? 0;
    return this.#last ? this.#last.start + this.#last.items.length : 0;
  }

  get pageCount(): number {
    if (this.source.months) return this.#starts.length - 1;
    return this.pages.size + (this.#last?.nextCursor ? 1 : 0);
  }

  /** About where a page starts, whether or not it is loaded. */
  startOf(number: number): number {
    return (this.source.months ? this.#starts[number] : this.pages.get(number)?.start) ?? this.count;
  }

  indexOf(id: string | undefined): number | undefined {
    return id ? this.#indexes.get(id) : undefined;
  }

  /** The number of the page that holds an index, or else of the one that would. */
  pageNumberOf(index: number): number {
    for (const [number, { start, items }] of this.pages)
      if (index >= start && index < start + items.length) return number;
    if (!this.source.months) return this.pages.size;
    const number = lastAtMost(this.#starts, index, Number);
    return this.pages.has(number) ? number + 1 : number;
  }

  at(index: number): MediumSummary | undefined {
    const page = this.pages.get(this.pageNumberOf(index));
    return page?.items[index - page.start];
  }

  /** Loads the pages that are in sight, and stops loading those that no longer are. */
  watch(first: number, last: number) {
    this.#watched = [this.startOf(first), this.startOf(last + 1) - 1];
    for (const [number, { abort }] of this.#loading) {
      if (!abort || (number >= first && number <= last)) continue;
      abort.abort();
      this.#loading.delete(number);
    }
    for (let number = first; number <= last; number++) {
      this.#load(number, new AbortController()).catch((error: unknown) => (this.failure = error));
    }
  }

  /** The medium at an index, loading it if need be. */
  async read(index: number): Promise<MediumSummary | undefined> {
    // Its day may have moved it to the next page, and a refresh may drop the page meanwhile.
    for (let tries = 0; tries < 4 && index >= 0 && !this.at(index); tries++) await this.#load(this.pageNumberOf(index));
    return this.at(index);
  }

  /** The media from an index on, in one direction, for as long as `goesOn` says. */
  async walk(from: number, step: 1 | -1, goesOn: (medium: MediumSummary, index: number) => boolean) {
    const found: MediumSummary[] = [];
    for (let index = from; ; index += step) {
      const medium = this.at(index) ?? (await this.read(index));
      if (!medium || !goesOn(medium, index)) return found;
      found.push(medium);
    }
  }

  /** All that was taken on the same day as the medium at an index. */
  async dayAround(index: number, day: string): Promise<MediumSummary[]> {
    const sameDay = (medium: MediumSummary) => dayOf(medium) === day;
    return [...(await this.walk(index - 1, -1, sameDay)).reverse(), ...(await this.walk(index, 1, sameDay))];
  }

  /** Loads the page that holds a medium, if its month says where to look. False if it isn't there. */
  async find(medium: Landmark): Promise<boolean> {
    if (this.months.some(({ month }) => medium.takenLocal.startsWith(month))) await locate(this, medium);
    return this.#indexes.has(medium.id);
  }

  /** Reads the list again around the reader, and swaps it in whole. Calls that come meanwhile share one more round. */
  refresh(): Promise<void> {
    this.#outdated = true;
    return (this.#refreshing ??= this.#catchUp());
  }

  /** For a picture that failed to load: its URL may have expired. */
  refreshIfOld() {
    if (Date.now() - this.#readAt > 60_000) void this.refresh();
  }

  async #catchUp() {
    while (this.#outdated) {
      this.#outdated = false;
      this.#readAt = Date.now();
      try {
        [this.months, this.pages] = await (this.source.months ? this.#rereadByMonth() : this.#rereadByCursor());
        this.#starts = pageStarts(this.months);
        for (const { abort } of this.#loading.values()) abort?.abort();
        this.#loading = new Map();
        this.failure = undefined;
        this.version++;
      } catch (error) {
        this.failure = error;
      }
    }
    this.#refreshing = undefined;
  }

  async #rereadByMonth(): Promise<[Month[], Map<number, Page>]> {
    const [first, last] = this.#watched;
    // The top of the list needs no months, so the first tiles cost one round trip.
    const [counts, top] = await Promise.all([
      this.source.months?.(),
      first === 0 ? this.source.page({ limit: pageSize }) : undefined,
    ]);
    const months = withStarts(counts ?? []);
    const starts = pageStarts(months);

    // What came or went in earlier months has moved the reader's place.
    const was = monthAt(this.months, (first + last) / 2);
    const moved = was ? (months.find(({ month }) => month === was.month) ?? was).start - was.start : 0;
    const numberOf = (index: number) => lastAtMost(starts.slice(0, -1), index, Number);
    const numbers = new Set(top ? [0] : []);
    for (let number = numberOf(first + moved); months.length && number <= numberOf(last + moved); number++)
      numbers.add(number);
    const read = async (number: number) =>
      [number, await readPage(this.source, months, starts.slice(number, number + 2), { top: top?.items })] as const;
    return [months, new Map(await Promise.all([...numbers].map(read)))];
  }

  async #rereadByCursor(): Promise<[Month[], Map<number, Page>]> {
    const pages = new Map<number, Page>();
    let page: Page | undefined;
    do pages.set(pages.size, (page = await readNextPage(this.source, page)));
    while (page.nextCursor && page.start + page.items.length <= this.#watched[1]);
    return [[], pages];
  }

  /** Only a load that was given `abort`, and that nobody else waits for, can be stopped. */
  async #load(number: number, abort?: AbortController): Promise<Page | undefined> {
    if (this.pages.has(number) || number >= this.pageCount) return this.pages.get(number);
    const loading = this.#loading;
    const begun = loading.get(number);
    if (begun) {
      if (!abort) begun.abort = undefined;
      return begun.page;
    }
    const reading = this.source.months
      ? readPage(this.source, this.months, this.#starts.slice(number, number + 2), { signal: abort?.signal })
      : readNextPage(this.source, this.#last, abort?.signal);
    const page = reading.then(
      (read) => {
        if (abort?.signal.aborted || loading !== this.#loading) return undefined;
        loading.delete(number);
        this.#keep(number, read);
        return read;
      },
      (error: unknown) => {
        if (abort?.signal.aborted) return undefined;
        loading.delete(number);
        throw error;
      },
    );
    loading.set(number, { page, abort });
    return page;
  }

  #keep(number: number, page: Page) {
    const pages = new Map(this.pages).set(number, page);
    const [first, last] = this.#watched;
    const oldest = [...pages.keys()].find((kept) => this.startOf(kept + 1) <= first || this.startOf(kept) > last);
    if (this.source.months && pages.size > mostPagesKept && oldest !== undefined) pages.delete(oldest);
    this.pages = pages;
  }
}
