// An index goes stale as media come and go, so a place in a list is found again by a medium and its date.
import type { MediumSummary } from '../api/client';
import type { MediaList } from './list.svelte';

export type Landmark = Pick<MediumSummary, 'id' | 'takenLocal'>;

export const landmarkOf = ({ id, takenLocal }: MediumSummary): Landmark => ({ id, takenLocal });

/**
 * Loads the page that holds a medium, and answers its index. If it has left the list, the answer is the index of what
 * took its place; among media of its very time, the one closest to `near`.
 */
export async function locate(list: MediaList, { id, takenLocal }: Landmark, near = 0): Promise<number> {
  if (!list.byDate) return list.indexOf(id) ?? Math.min(near, list.count - 1);
  const missing = () => list.indexOf(id) === undefined;
  const timeAt = async (index: number) => (await list.read(index))?.takenLocal ?? '';

  // A list that has only cursors is newest first, and can only be read on.
  while (missing() && !list.source.months && (await timeAt(list.count - 1)) >= takenLocal) {
    if (!(await list.read(list.count))) break;
  }

  let [low, high] = rangeOf(list, takenLocal);
  const [firstMonth, secondMonth] = list.months;
  const newestFirst =
    firstMonth && secondMonth
      ? firstMonth.month > secondMonth.month
      : missing() && (await timeAt(low)) >= (await timeAt(high));
  while (missing() && low <= high) {
    const middle = (low + high) >> 1;
    const probed = await timeAt(middle);
    if (newestFirst ? probed > takenLocal : probed < takenLocal) low = middle + 1;
    else high = middle - 1;
  }
  const ties = missing() ? await list.walk(low, 1, (medium) => medium.takenLocal === takenLocal && missing()) : [];
  return list.indexOf(id) ?? Math.min(Math.max(near, low), low + ties.length, list.count - 1);
}

/** The first and the last index between which a time belongs, as closely as is known without asking the server. */
function rangeOf(list: MediaList, takenLocal: string): [low: number, high: number] {
  for (const { start, items } of list.pages.values()) {
    const [oldest = '', newest = ''] = [items[0]?.takenLocal, items.at(-1)?.takenLocal].sort();
    if (oldest < takenLocal && takenLocal < newest) return [start, start + items.length - 1];
  }
  const month = list.months.find(({ month }) => takenLocal.startsWith(month));
  return month ? [month.start, month.start + month.count - 1] : [0, list.count - 1];
}
