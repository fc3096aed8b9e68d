import { batchSize } from '../api/paging';
import { monthAt, withStarts, type Month } from '../timeline/calendar';
import type { Landmark } from '../timeline/locate';
import type { MediaSource } from '../timeline/source';

/** The IDs of a list by index, read a page at a time as they are asked for. It doesn't follow changes. */
export class Listing {
  pagesRead = 0;

  readonly #ids = new Map<number, string>();
  /** Where a source that has only cursors goes on, until its end is reached. */
  #rest?: { cursor?: string };

  private constructor(
    private readonly source: MediaSource,
    private readonly months?: Month[],
  ) {
    this.#rest = months ? undefined : {};
  }

  static async of(source: MediaSource): Promise<Listing> {
    const counts = await source.months?.();
    return new Listing(source, counts && withStarts(counts));
  }

  /** Whether the list reaches as far as an index. */
  async has(index: number): Promise<boolean> {
    while (this.#rest && index >= this.#ids.size) await this.#readOn();
    return index < this.#knownCount;
  }

  async count(): Promise<number> {
    await this.has(Infinity);
    return this.#knownCount;
  }

  /** Undefined if the list has become shorter since it was counted. */
  async at(index: number): Promise<string | undefined> {
    if (!this.#ids.has(index) && (await this.has(index))) await this.#readAround(index);
    return this.#ids.get(index);
  }

  /** The index of a medium. If it has gone, that of its month, or else 0. */
  async indexOf({ id, takenLocal }: Landmark): Promise<number> {
    const month = this.months?.find(({ month }) => takenLocal.startsWith(month));
    const first = month?.start ?? 0;
    const end = month ? first + month.count : Infinity;
    for (let index = first; index < end && (await this.has(index)); index++) {
      if ((await this.at(index)) === id) return index;
    }
    return first;
  }

  get #knownCount(): number {
    const last = this.months?.at(-1);
    return last ? last.start + last.count : this.#ids.size;
  }

  async #readOn() {
    const { items, nextCursor } = await this.source.page({ limit: batchSize, cursor: this.#rest?.cursor });
    this.pagesRead++;
    for (const { id } of items) this.#ids.set(this.#ids.size, id);
    this.#rest = nextCursor ? { cursor: nextCursor } : undefined;
  }

  async #readAround(index: number) {
    const month = monthAt(this.months ?? [], index);
    if (!month) return;
    const skip = Math.floor((index - month.start) / batchSize) * batchSize;
    const { items } = await this.source.page({ limit: batchSize, month: month.month, skip });
    this.pagesRead++;
    items.forEach(({ id }, at) => this.#ids.set(month.start + skip + at, id));
  }
}
