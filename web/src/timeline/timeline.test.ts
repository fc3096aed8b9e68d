import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { MediumSummary } from '../api/client';
import { dayOf } from './calendar';
import { Surveyor } from './geometry';
import { layOut, measuresFor } from './layout';
import { MediaList } from './list.svelte';
import { locate } from './locate';
import { pageSize } from './pages';
import type { MediaSource } from './source';

fc.configureGlobal({ seed: 1, numRuns: 60 });

const shapes = [[4000, 3000], [3000, 4000], [1920, 1080], [9000, 900], [300, 4000], [0, 0]] as const; // prettier-ignore

/** Newest first, with so many media on each of some days. */
function mediaOn(days: number[], variety = 1): MediumSummary[] {
  return days.flatMap((count, day) =>
    Array.from({ length: count }, (_, at) => {
      const [width, height] = shapes[(day + at * at * variety) % shapes.length] ?? shapes[0];
      const takenLocal = new Date(Date.UTC(2024, 0, -day * 9, 23) - Math.floor(at / 300) * 1000)
        .toISOString()
        .slice(0, 19);
      const id = `${day}-${at}`;
      return {
        id,
        name: id,
        takenLocal,
        width,
        height,
        kind: 'photo',
        state: 'ready',
        tileUrl: id,
        favourite: false,
        ownerId: '',
      } as MediumSummary;
    }),
  );
}

function sourceOf(media: MediumSummary[], byMonth = true): MediaSource {
  const months = () => {
    const counts = new Map<string, number>();
    for (const { takenLocal } of media)
      counts.set(takenLocal.slice(0, 7), (counts.get(takenLocal.slice(0, 7)) ?? 0) + 1);
    return Promise.resolve([...counts].map(([month, count]) => ({ month, count })));
  };
  return {
    months: byMonth ? months : undefined,
    lookUp: async () => [],
    async page({ limit, cursor, month = '', skip = 0 }) {
      const from = cursor
        ? Number(cursor)
        : Math.max(
            0,
            media.findIndex(({ takenLocal }) => takenLocal.startsWith(month)),
          ) + skip;
      return {
        items: media.slice(from, from + limit),
        nextCursor: from + limit < media.length ? String(from + limit) : undefined,
      };
    },
  };
}

async function listOf(source: MediaSource) {
  const list = new MediaList(source);
  await list.refresh();
  return list;
}

const someDays = fc.array(fc.oneof(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 450 })), {
  minLength: 1,
  maxLength: 12,
});

describe('a list', () => {
  test('holds every medium once and in order, and heads each day once', () =>
    fc.assert(
      fc.asyncProperty(someDays, fc.boolean(), async (days, byMonth) => {
        const media = mediaOn(days);
        const list = await listOf(sourceOf(media, byMonth));
        expect((await list.walk(0, 1, () => true)).map(({ id }) => id)).toEqual(media.map(({ id }) => id));
        const boxes = new Surveyor(measuresFor(1200))
          .survey(list)
          .between(0, Infinity)
          .map(({ box }) => box);
        expect(boxes.map(({ index }) => index)).toEqual(media.map((_, index) => index));
        expect(boxes.filter(({ heading }) => heading).map(({ medium }) => dayOf(medium))).toEqual([
          ...new Set(media.map(dayOf)),
        ]);
      }),
    ));

  test('finds any medium, in either order', () =>
    fc.assert(
      fc.asyncProperty(someDays, fc.nat(), fc.boolean(), async (days, pick, oldestFirst) => {
        const media = oldestFirst ? mediaOn(days).reverse() : mediaOn(days);
        const wanted = media[pick % media.length] as MediumSummary;
        const list = await listOf(sourceOf(media));
        expect(await list.find(wanted)).toBe(true);
        expect(list.indexOf(wanted.id)).toBe(pick % media.length);
      }),
    ));

  test('finds what took the place of a medium that has gone', () =>
    fc.assert(
      fc.asyncProperty(someDays, fc.nat(), fc.boolean(), async (days, pick, byMonth) => {
        const media = mediaOn([2, ...days]);
        const index = pick % media.length;
        const [gone] = media.splice(index, 1) as [MediumSummary];
        const list = await listOf(sourceOf(media, byMonth));
        expect(await locate(list, gone, index)).toBe(Math.min(index, media.length - 1));
      }),
    ));

  test('reads 70,000 on one day in bounded pages, and keeps few of them', async () => {
    const source = sourceOf(mediaOn([3, 70_000, 3]));
    const page = vi.spyOn(source, 'page');
    const list = await listOf(source);
    const middle = (await list.read(35_000)) as MediumSummary;
    expect(page).toHaveBeenCalledTimes(2);
    expect(await list.dayAround(35_000, dayOf(middle))).toHaveLength(70_000);
    expect(Math.max(...page.mock.calls.map(([{ limit }]) => limit))).toBeLessThan(1.1 * pageSize);
    expect(list.pages.size).toBeLessThanOrEqual(40);
  }, 120_000);

  test('keeps the reader’s page as it was when many arrive above', async () => {
    const media = mediaOn([900, 0, 0, 0, 0, 900]);
    const arrivals = media.splice(0, 900).slice(7);
    const list = await listOf(sourceOf(media));
    list.watch(3, 3);
    const seen = await list.read(500);
    const { items } = list.pages.get(3) ?? {};
    media.unshift(...arrivals);
    await list.refresh();
    expect(list.indexOf(seen?.id)).toBe(1393);
    expect(list.pages.get(list.pageNumberOf(1393))?.items).toEqual(items);
  });
});

describe('the layout', () => {
  test('keeps tiles inside the width, apart from each other, and near the wanted height', () =>
    fc.assert(
      fc.property(someDays, fc.nat(20), fc.integer({ min: 320, max: 3800 }), (days, variety, width) => {
        const measures = measuresFor(width);
        let bottom = 0;
        for (const { top, tileTop, height, boxes } of layOut(
          { start: 0, items: mediaOn(days, variety), midDay: false },
          measures,
        ).rows) {
          expect(top).toBeGreaterThanOrEqual(bottom);
          expect(height / measures.rowHeight).toBeGreaterThan(0.4);
          expect(height / measures.rowHeight).toBeLessThanOrEqual(2);
          const ends = boxes.map((box) => box.left + box.width);
          expect(boxes.every(({ left }, at) => left > (ends[at - 1] ?? -1))).toBe(true);
          expect(ends.at(-1)).toBeLessThanOrEqual(width);
          bottom = tileTop + height;
        }
      }),
    ));

  test('stays below the height that browsers can draw, with five million media', async () => {
    const list = await listOf({
      ...sourceOf(mediaOn([300])),
      months: async () => [{ month: '2023-12', count: 5_000_000 }],
    });
    expect(new Surveyor(measuresFor(390)).survey(list).height).toBeLessThan(17_000_000);
  });
});
