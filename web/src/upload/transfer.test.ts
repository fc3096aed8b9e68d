import { HttpError } from '@oazapfts/runtime';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { channelTo, Transfer } from './transfer';

vi.mock('./hash', () => ({ hashFile: async (file: File) => file.name }));
vi.mock('../api/explain', async (original) => ({ ...(await original<object>()), explain: () => 'explained' }));

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('navigator', { onLine: true });
  vi.stubGlobal('addEventListener', () => {});
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** The outcomes of files sent to a server that answers reservations with a status for its first two minutes. */
async function outcomesAfter(status: number) {
  const until = Date.now() + 120_000;
  const channel = channelTo({
    async reserve(files) {
      if (Date.now() < until) throw new HttpError(status, {}, new Headers());
      return { items: files.map(({ name }) => ({ status: 'upload', uploadId: name, parts: [] })) };
    },
    complete: async (uploadIds) => ({ items: uploadIds.map((mediaId) => ({ status: 'done', mediaId })) }),
    cancel: vi.fn(),
    arrived: vi.fn(),
  });
  const transfers = Array.from({ length: 64 }, (_, at) => new Transfer(new File(['x'], `${at}.jpg`), channel));
  for (const transfer of transfers) void transfer.run(new AbortController().signal);
  await vi.advanceTimersByTimeAsync(180_000);
  return [...new Set(transfers.map(({ state }) => state))];
}

test('files wait out a rate limit, however long it lasts', async () => {
  expect(await outcomesAfter(429)).toEqual(['done']);
});

test('files fail when the server keeps failing', async () => {
  expect(await outcomesAfter(500)).toEqual(['failed']);
});
