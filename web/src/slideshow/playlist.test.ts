import { afterEach, expect, test, vi } from 'vitest';
import type { MediumSummary } from '../api/client';
import type { MediaSource } from '../timeline/source';
import { Playlist } from './playlist';

afterEach(() => vi.useRealTimers());

const mediumOf = (id: string, month: number) =>
  ({ id, takenLocal: `2024-${String(month).padStart(2, '0')}-01T00:00:00` }) as MediumSummary;

/** A list of three months that can be changed, and that counts the pages read of it. */
function listOf(count: number, byMonth: boolean) {
  const media = Array.from({ length: count }, (_, at) => mediumOf(`m${at}`, 2 + Math.floor((3 * at) / count)));
  const monthOf = ({ takenLocal }: MediumSummary) => takenLocal.slice(0, 7);
  const months = async () =>
    [...new Set(media.map(monthOf))].map((month) => ({
      month,
      count: media.filter((medium) => monthOf(medium) === month).length,
    }));
  const read = { pages: 0 };
  const source: MediaSource = {
    months: byMonth ? months : undefined,
    lookUp: async () => [],
    async page({ limit, cursor, month, skip = 0 }) {
      read.pages++;
      const start = month ? media.findIndex((medium) => monthOf(medium) === month) + skip : Number(cursor ?? 0);
      return {
        items: media.slice(start, start + limit),
        nextCursor: start + limit < media.length ? `${start + limit}` : undefined,
      };
    },
  };
  return { media, read, playlist: new Playlist(source) };
}

async function play(playlist: Playlist, shuffled: (at: number) => boolean, most = Infinity) {
  const ids: string[] = [];
  while (ids.length < most) {
    const id = await playlist.peek(shuffled(ids.length));
    if (!id) break;
    playlist.markShown(id);
    ids.push(id);
    // As a show does, to fetch the next picture early.
    await playlist.peek(shuffled(ids.length - 1));
  }
  return ids;
}

const orders = { 'in order': () => false, shuffled: () => true, 'changing between those': (at: number) => at % 7 < 3 };
const cases = [true, false].flatMap((byMonth) =>
  Object.entries(orders).map(([name, shuffled]) => ({ byMonth, name, shuffled })),
);

test.each(cases)(
  '$name, by month: $byMonth, a round shows each once as media come and go',
  async ({ byMonth, name, shuffled }) => {
    vi.useFakeTimers();
    const { media, playlist } = listOf(2000, byMonth);
    const early = await play(playlist, shuffled, 700);
    expect(early.some((id) => Number(id.slice(1)) >= 1500)).toBe(name !== 'in order');

    const removed = media.splice(600, 300).map(({ id }) => id);
    media.unshift(mediumOf('first', 1));
    media.push(mediumOf('last', 5));
    playlist.outdate();
    vi.advanceTimersByTime(10 * 60_000);
    const late = await play(playlist, shuffled);
    const kept = [...early.filter((id) => !removed.includes(id)), ...late];
    expect(kept.toSorted()).toEqual(media.map(({ id }) => id).toSorted());
  },
);

test('a long list is read only where it is played, and not again at each change', async () => {
  const { media, read, playlist } = listOf(3000, true);
  playlist.beginAt(media[2600] as MediumSummary);
  expect(await play(playlist, () => false, 2)).toEqual(['m2600', 'm2601']);
  playlist.outdate();
  expect(await play(playlist, () => false)).toHaveLength(398);
  expect(read.pages).toBe(2);
  playlist.startRound();
  expect(await playlist.peek(false)).toBe('m0');
});

test('a shuffled round never begins with the picture that ended the last', async () => {
  const { playlist } = listOf(2, true);
  const ids: string[] = [];
  for (let round = 0; round < 50; round++) {
    playlist.startRound();
    ids.push(...(await play(playlist, () => true)));
  }
  expect(ids).toHaveLength(100);
  expect(ids.filter((id, at) => id === ids[at - 1])).toEqual([]);
});
