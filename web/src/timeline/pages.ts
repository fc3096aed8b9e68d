// A list is cut into pages of a bounded size, so a day of 70,000 photos costs no more to show than any other.
import type { MediumSummary } from '../api/client';
import { dayOf, monthAt, type Month } from './calendar';
import type { MediaSource } from './source';

export const pageSize = 200;
const leastPage = 50;
const monthPiece = 150;
// A day that starts this close to a page's end moves to the next page, so a day that is cut has enough to fill its rows.
const overlap = 12;

export interface Page {
  /** The index of its first item in the whole list. */
  start: number;
  items: MediumSummary[];
  /** Its first day began on the page before. */
  midDay: boolean;
  nextCursor?: string;
}

/**
 * The index at which each page starts, and then the list's length. Small months share a page and large ones are cut
 * from their own start, so what comes or goes in one month doesn't rearrange the rows of another.
 */
export function pageStarts(months: Month[]): number[] {
  const starts = [0];
  let end = 0;
  for (const { start, count } of months) {
    end = start + count;
    for (let cut = start; cut < end; cut += monthPiece) if (cut - (starts.at(-1) ?? 0) >= leastPage) starts.push(cut);
  }
  return end ? [...starts, end] : starts;
}

/** Reads the page from one index up to another. `top` is the first `pageSize` items, if they are at hand. */
export async function readPage(
  source: MediaSource,
  months: Month[],
  [start = 0, end = 0]: number[],
  { signal, top }: { signal?: AbortSignal; top?: MediumSummary[] },
): Promise<Page> {
  const from = Math.max(0, start - overlap - 1);
  const month = monthAt(months, from);
  const query = { limit: end + 1 - from, month: month?.month, skip: month && from - month.start };
  const items = (start === 0 && top) || (await source.page(query, signal)).items;

  const beginsDay = (at: number) => {
    const before = items[at - 1];
    const item = items[at];
    return !before || !item || dayOf(before) !== dayOf(item);
  };
  const cut = (index: number) => {
    const at = index - from;
    for (let back = 0; back <= overlap; back++) if (beginsDay(at - back)) return at - back;
    return at;
  };
  const first = cut(start);
  return { start: from + first, items: items.slice(first, cut(end)), midDay: !beginsDay(first) };
}

/** Reads the page after `previous` of a list that has only cursors. */
export async function readNextPage(source: MediaSource, previous?: Page, signal?: AbortSignal): Promise<Page> {
  const { items, nextCursor } = await source.page({ limit: pageSize, cursor: previous?.nextCursor }, signal);
  const before = previous?.items.at(-1);
  const first = items[0];
  const start = previous ? previous.start + previous.items.length : 0;
  return { start, items, nextCursor, midDay: !!before && !!first && dayOf(before) === dayOf(first) };
}
