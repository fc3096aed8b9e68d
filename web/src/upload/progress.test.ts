import { expect, test, vi } from 'vitest';
import type { Channel } from './channel';
import { summarise } from './progress';
import { Transfer } from './transfer';

vi.mock('./hash', () => ({}));

const transfersOf = (count: number) =>
  Array.from({ length: count }, (_, at) => new Transfer(new File(['x'.repeat(100)], `${at}.jpg`), {} as Channel));

test('the bar counts the files that haven’t begun', () => {
  const transfers = transfersOf(5000);
  for (const transfer of transfers.slice(0, 400)) transfer.verdict = { outcome: 'added' };
  expect(summarise(transfers).share).toBeCloseTo(0.08);
});

test('the bar of small files isn’t full while they wait for their check', () => {
  const transfers = transfersOf(10);
  for (const transfer of transfers) {
    transfer.state = 'checking';
    transfer.sent = transfer.file.size;
  }
  expect(summarise(transfers).share).toBeLessThan(0.5);
});
