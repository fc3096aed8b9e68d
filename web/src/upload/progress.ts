import { codeOf, obstacleOf } from './setbacks';
import type { Transfer } from './transfer';
import { isAmong, successes, troubles, type Outcome } from './verdict';

const rowsShown = 30;
// Reserving and checking a file take about as long as sending this many bytes, which is most of the work for small ones.
const bytesPerFile = 256 << 10;

/** The files of which one thing is said. */
interface Remark {
  trouble: boolean;
  code?: string;
  names: string[];
}

export interface Progress {
  total: number;
  counts: Record<Outcome, number>;
  /** Files that have no outcome yet, and those of them that the server hasn't got. */
  left: number;
  unsent: number;
  bytes: number;
  sentBytes: number;
  /** How much of the work is done, from 0 to 1. */
  share: number;
  /** Whether any file has ended well, and any badly. */
  succeeded: boolean;
  troubled: boolean;
  /** What files are waiting out. */
  obstacle?: { kind: NonNullable<ReturnType<typeof obstacleOf>>; error: unknown; transfer: Transfer };
  /** The first of the unfinished files, those on their way before those that wait for their check. */
  rows: { transfer: Transfer; state: Transfer['state']; sent: number }[];
  /** By their words, troubles first. */
  remarks: [string, Remark][];
}

export function summarise(transfers: Transfer[]): Progress {
  const counts = {
    added: 0,
    duplicate: 0,
    restored: 0,
    leftOut: 0,
    unusable: 0,
    outside: 0,
    undescribed: 0,
    refused: 0,
    failed: 0,
  };
  let bytes = 0;
  let sentBytes = 0;
  for (const { verdict, sent, file } of transfers) {
    bytes += file.size;
    sentBytes += verdict ? file.size : sent;
    if (verdict) counts[verdict.outcome]++;
  }
  const left = transfers.filter(({ verdict }) => !verdict);
  const unsent = left.filter(({ state }) => state !== 'checking');
  const checking = left.filter(({ state }) => state === 'checking');
  return {
    total: transfers.length,
    counts,
    left: left.length,
    unsent: unsent.length,
    bytes,
    sentBytes,
    share: (sentBytes + (transfers.length - left.length) * bytesPerFile) / (bytes + transfers.length * bytesPerFile),
    succeeded: successes.some((outcome) => counts[outcome]),
    troubled: troubles.some((outcome) => counts[outcome]),
    obstacle: firstObstacle(left),
    rows: [...unsent, ...checking]
      .slice(0, rowsShown)
      .map((transfer) => ({ transfer, state: transfer.state, sent: transfer.sent })),
    remarks: remarksOn(transfers),
  };
}

function firstObstacle(transfers: Transfer[]): Progress['obstacle'] {
  for (const transfer of transfers) {
    const error = transfer.state === 'checking' ? transfer.channel.setback : transfer.setback;
    const kind = error ? obstacleOf(error) : undefined;
    if (kind && kind !== 'rate') return { kind, error, transfer };
  }
}

function remarksOn(transfers: Transfer[]): Progress['remarks'] {
  const remarks = new Map<string, Remark>();
  for (const { verdict, setback, file } of transfers) {
    if (!verdict?.remark) continue;
    const remark = remarks.get(verdict.remark) ?? {
      trouble: isAmong(troubles, verdict),
      code: codeOf(setback),
      names: [],
    };
    remark.names.push(file.name);
    remarks.set(verdict.remark, remark);
  }
  return [...remarks].sort(([, one], [, other]) => Number(other.trouble) - Number(one.trouble));
}
