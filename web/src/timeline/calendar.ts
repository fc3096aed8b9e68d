import type { MonthCount } from '../api/client';
import { knownLength, type Dated } from '../i18n/taken';

/** A month, and the index in the whole list at which it begins. */
export interface Month extends MonthCount {
  start: number;
}

/** The day of a medium as 1985-07-14, or its month or its year if no more is known. */
export const dayOf = (medium: Dated) => medium.takenLocal.slice(0, knownLength[medium.takenPrecision ?? 'day']);

export function withStarts(counts: MonthCount[]): Month[] {
  let end = 0;
  return counts.map((month) => ({ ...month, start: (end += month.count) - month.count }));
}

/** The position of the last of some rising values that is at most `value`, or 0. */
export function lastAtMost<Entry>(entries: readonly Entry[], value: number, valueOf: (entry: Entry) => number): number {
  let low = 0;
  let high = entries.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (valueOf(entries[middle] as Entry) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const monthAt = (months: Month[], index: number) => months[lastAtMost(months, index, ({ start }) => start)];
