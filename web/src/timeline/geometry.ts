import { lastAtMost } from './calendar';
import { layOut, type Box, type Layout, type Measures, type Row } from './layout';
import type { MediaList } from './list.svelte';
import { landmarkOf, type Landmark } from './locate';
import type { Page } from './pages';

// Firefox drops an element's height beyond 17.8 million pixels, so estimates are squeezed to stay well below.
const tallestEstimate = 8_000_000;
const tallestMeasured = 6_000_000;
const typicalRatio = 1.45;

/** A place in a list that holds when the heights above it change: so many pixels below a medium's row. */
export interface Anchor {
  index: number;
  /** The medium at the index, once that is known. It outranks the index. */
  landmark?: Landmark;
  offset: number;
}

/** A box with its place in the whole timeline. */
export interface Placed {
  box: Box;
  top: number;
  height: number;
}

/** Lays pages out at one width, and remembers the heights of those that have left memory. */
export class Surveyor {
  readonly #layouts = new WeakMap<Page, Layout>();
  /** By the page's start. */
  readonly #heights = new Map<number, number>();

  constructor(readonly measures: Measures) {}

  survey(list: MediaList): Geometry {
    if ([...this.#heights.values()].reduce((sum, height) => sum + height, 0) > tallestMeasured) this.#heights.clear();
    const layouts = new Map<number, Layout>();
    for (const [number, page] of list.pages) {
      const layout = this.#layouts.get(page) ?? layOut(page, this.measures);
      this.#layouts.set(page, layout);
      this.#heights.set(list.startOf(number), layout.height);
      layouts.set(number, layout);
    }
    const { width, rowHeight } = this.measures;
    const { count, pageCount } = list;
    const perMedium = Math.min((typicalRatio * rowHeight ** 2) / width, tallestEstimate / count);
    const tops = [0];
    for (let number = 0, top = 0; number < pageCount; number++) {
      const start = list.startOf(number);
      const end = list.startOf(number + 1);
      tops.push((top += this.#heights.get(start) ?? Math.max(rowHeight, Math.round((end - start) * perMedium))));
    }
    return new Geometry(list, layouts, tops);
  }
}

/** Where everything is: measured for the pages in memory, and estimated for the rest. */
class Geometry {
  // Handing out the same object again spares a tile that stays in sight any work.
  readonly #placed = new Map<Box, Placed>();

  constructor(
    private readonly list: MediaList,
    private readonly layouts: Map<number, Layout>,
    /** Of each page, and then the end. */
    private readonly tops: number[],
  ) {}

  get height(): number {
    return this.tops.at(-1) ?? 0;
  }

  pageAt(y: number): number {
    return Math.max(0, Math.min(this.tops.length - 2, lastAtMost(this.tops, y, Number)));
  }

  /** The top and the bottom of the row that holds an index. */
  spanOf(index: number): [top: number, bottom: number] {
    const number = this.list.pageNumberOf(index);
    const [top = this.height, end = top] = this.tops.slice(number, number + 2);
    const rows = this.layouts.get(number)?.rows ?? [];
    const row = rows[lastAtMost(rows, index, ({ boxes }) => boxes[0]?.index ?? 0)];
    if (row) return [top + row.top, top + row.tileTop + row.height];
    const estimate =
      top + Math.round(((end - top) * Math.max(0, index - this.list.startOf(number))) / this.#expected(number));
    return [estimate, estimate];
  }

  /** Anchors on what is loaded if any of it is in sight, so that a page arriving above doesn't push it. */
  anchorAt(y: number, sight: number): Anchor {
    if (y <= 0) return { index: 0, offset: y };
    const [first] = this.between(y, y + sight);
    const number = this.pageAt(y);
    const [top = 0, end = 1] = this.tops.slice(number, number + 2);
    const index =
      first?.box.index ?? this.list.startOf(number) + Math.floor(((y - top) / (end - top)) * this.#expected(number));
    return { index, landmark: first && landmarkOf(first.box.medium), offset: y - this.spanOf(index)[0] };
  }

  /** The boxes of the loaded rows that reach into a range. */
  between(from: number, to: number): Placed[] {
    // Two pages that were read at different moments may both hold a medium.
    const placed = new Map<string, Placed>();
    for (let number = this.pageAt(from), last = this.pageAt(to); number <= last; number++) {
      const pageTop = this.tops[number] ?? 0;
      const inRange = (row: Row) => pageTop + row.tileTop + row.height > from && pageTop + row.top < to;
      for (const { boxes, tileTop, height } of this.layouts.get(number)?.rows.filter(inRange) ?? []) {
        for (const box of boxes) {
          const tile = this.#placed.get(box) ?? { box, top: pageTop + tileTop, height };
          this.#placed.set(box, tile);
          placed.set(box.medium.id, tile);
        }
      }
    }
    return [...placed.values()];
  }

  #expected(number: number): number {
    return Math.max(1, this.list.startOf(number + 1) - this.list.startOf(number));
  }
}

/** The box nearest to the middle of `from` in the row above or below it. */
export function verticalNeighbour(placed: Placed[], from: Placed, step: 1 | -1): Placed | undefined {
  const middle = ({ box }: Placed) => box.left + box.width / 2;
  const distance = (other: Placed) => Math.abs(other.top - from.top) * 1e4 + Math.abs(middle(other) - middle(from));
  return placed.filter(({ top }) => (top - from.top) * step > 0).sort((a, b) => distance(a) - distance(b))[0];
}
