import { HttpError } from '@oazapfts/runtime';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Channel } from './channel';
import { Transfer } from './transfer';

vi.mock('./hash', () => ({ hashFile: async (file: File) => file.name }));
vi.mock('../api/explain', async (original) => ({ ...(await original<object>()), explain: () => 'explained' }));

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('navigator', { onLine: true });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The outcomes of files sent to a server that answers reservations with a status for its first two minutes. */
async function outcomesAfter(status: number) {
  const until = Date.now() + 120_000;
  const channel = new Channel({
    sender: 'someone',
    receipts: async (ids) => ({ items: ids.map(() => ({ state: 'ready', albumIds: [] })) }),
    unfinished: vi.fn(),
    async reserve(files) {
      if (Date.now() < until) throw new HttpError(status, {}, new Headers());
      return { items: files.map(({ name }) => ({ status: 'upload', uploadId: name, parts: [] })) };
    },
    complete: async (uploadIds) => ({ items: uploadIds.map((mediaId) => ({ status: 'done', mediaId })) }),
    cancel: vi.fn(),
    arrived: vi.fn(),
  });
  const transfers = Array.from({ length: 64 }, (_, at) => new Transfer(new File(['x'], `${at}.jpg`), channel));
  const { signal } = new AbortController();
  for (const transfer of transfers) void transfer.send(signal).then(() => transfer.check(signal));
  await vi.advanceTimersByTimeAsync(180_000);
  return [...new Set(transfers.map(({ verdict }) => verdict?.outcome))];
}

test.each([
  ['a rate limit', 429],
  ['a session that has ended', 401],
  ['a server that isn’t ready', 503],
])('files wait out %s, however long it lasts', async (_, status) => {
  expect(await outcomesAfter(status)).toEqual(['added']);
});

test('files fail when the server keeps failing', async () => {
  expect(await outcomesAfter(500)).toEqual(['failed']);
});

test('thousands of files that wait for their check cost a request a second, and none is forgotten', async () => {
  const checkedAt = Date.now() + 60_000;
  const receipts = vi.fn(async (ids: string[]) => ({
    items: ids.map(() => ({
      state: Date.now() < checkedAt ? ('processing' as const) : ('ready' as const),
      albumIds: [],
    })),
  }));
  const reserve = vi.fn();
  const complete = vi.fn();
  const unfinished = vi.fn();
  const cancel = vi.fn();
  const arrived = vi.fn();
  const channel = new Channel({ sender: 'someone', receipts, reserve, complete, unfinished, cancel, arrived });
  const { signal } = new AbortController();
  let checked = 0;
  for (let at = 0; at < 5000; at++) void channel.checked(`${at}`, signal).then(() => checked++);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(checked).toBe(5000);
  expect(receipts).toHaveBeenCalledTimes(70);
});
