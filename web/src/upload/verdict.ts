// What is said of a file in the end.
import { statusOf, type Item, type Receipt } from '../api/client';
import { explain, explainProblem } from '../api/explain';
import { explainFailure } from '../failure/explain';
import { t } from './messages';
import { PartFailed } from './put';
import { isFinal, Refusal, Unreadable } from './setbacks';
import type { UploadTarget } from './target';

/** The file is stored, checked and where it was meant to go. */
export const successes = ['added', 'duplicate', 'restored'] as const;
/** The user must be told: it is stored but can't be shown, isn't in its album or lacks its sidecar, or it isn't stored. */
export const troubles = ['unusable', 'outside', 'undescribed', 'refused', 'failed'] as const;

export type Outcome = (typeof successes)[number] | 'leftOut' | (typeof troubles)[number];

export interface Verdict {
  outcome: Outcome;
  /** What the outcome alone doesn't say. */
  remark?: string;
}

export const isAmong = (outcomes: readonly Outcome[], verdict?: Verdict) =>
  !!verdict && outcomes.includes(verdict.outcome);

/** The verdict on a file that lies beside photos and only describes them. */
export function verdictOnSidecar(name: string, { guest }: UploadTarget): Verdict | undefined {
  if (/\.aae$/i.test(name)) return { outcome: 'leftOut', remark: t.appleEdits };
  if (/\.xmp$/i.test(name)) return { outcome: 'leftOut', remark: guest ? t.guestSidecar : t.loneSidecar };
  if (/\.(json|csv)$/i.test(name)) return { outcome: 'leftOut', remark: guest ? t.guestSidecar : t.sidecar };
}

/** Adds to the verdict on a stored file why its sidecar wasn't taken, if it wasn't. */
export function withSidecar(verdict: Verdict, refusal: unknown): Verdict {
  if (!refusal || !isAmong(successes, verdict)) return verdict;
  const why =
    refusal instanceof Unreadable
      ? t.unreadable
      : refusal instanceof Refusal
        ? explainProblem(refusal)
        : explain(refusal);
  return { outcome: 'undescribed', remark: sentences(t.withoutSidecar, why) };
}

/** The verdict on a file that the server took or had, as `item` says, and has checked. */
export function verdictOnReceipt(item: Item, receipt: Receipt, target: UploadTarget): Verdict {
  const { guest, albumId, title = '', resumed } = target;
  const { state, albumIds, failureCode } = receipt;
  if (state === 'corrupt' || state === 'lost') return { outcome: 'failed', remark: t.garbled };
  if (state === 'trashed') return { outcome: 'leftOut', remark: t.trashedMeanwhile };
  if (state === 'gone')
    return guest ? { outcome: 'outside', remark: t.notInLinkedAlbum } : { outcome: 'failed', remark: t.goneMeanwhile };

  const missedAlbum = albumId && !albumIds.includes(albumId) ? t.notInAlbum(title) : undefined;
  if (state === 'failed')
    return { outcome: 'unusable', remark: sentences(explainFailure(failureCode), t.storedAsItIs, missedAlbum) };
  if (missedAlbum) return { outcome: 'outside', remark: missedAlbum };
  const wentOn = resumed && t.wentOnTo(title);
  if (item.status !== 'duplicate') return { outcome: 'added', remark: sentences(wentOn) };

  const archived = item.archived && t.isArchived;
  if (item.restored) return { outcome: 'restored', remark: sentences(t.wasInTrash, archived) };
  if (item.addedToAlbum) return { outcome: 'added', remark: sentences(wentOn || t.joinedAlbum, archived) };
  return { outcome: 'duplicate', remark: sentences(archived) };
}

const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

/** The verdict on a file that is given up. */
export const verdictOnError = (error: unknown, target: UploadTarget): Verdict => ({
  outcome: isFinal(error) ? 'refused' : 'failed',
  remark: explainSetback(error, target),
});

export function explainSetback(error: unknown, { guest }: UploadTarget): string {
  if (error instanceof Unreadable) return t.unreadable;
  if (error instanceof Refusal) return explainProblem(error);
  if (guest && statusOf(error) === 403) return t.uploadsTurnedOff;
  if (guest && statusOf(error) === 404) return t.linkEnded;
  if (!(error instanceof PartFailed)) return explain(error);
  if (error.status === 507) return explainProblem({ code: 'storage_full' });
  if (error.status === 503 && error.code) return explainProblem(error);
  return error.status ? t.notStored : t.storeUnreachable;
}
