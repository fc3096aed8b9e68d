// The two lines at the top of the upload panel.
import { formatBytes, joinFacts } from '../i18n/format';
import { t } from './messages';
import type { Progress } from './progress';

/** `leftOver` says that files of an earlier visit are still unfinished. */
export function headingOf(progress: Progress | undefined, paused: boolean, leftOver: boolean): string {
  if (progress?.left) return paused && progress.unsent ? t.paused : underWay(progress);
  if (progress?.counts.refused || progress?.counts.failed) return t.notAllUploaded;
  if (progress?.troubled) return t.needAttention;
  if (leftOver) return t.unfinished;
  return progress?.succeeded ? t.finished : t.nothingUploaded;
}

function underWay({ obstacle, unsent }: Progress): string {
  if (!obstacle) return unsent ? t.uploading : t.checkingAll;
  if (obstacle.kind === 'login') return obstacle.transfer.channel.target.guest ? t.needsPassword : t.needsLogin;
  return obstacle.kind === 'network' ? t.offline : t.serverNotReady;
}

/** How far the files have come, and in the end what became of them. */
export function detailOf({ total, left, counts, sentBytes, bytes }: Progress): string {
  if (left) return joinFacts([t.filesDone(total - left, total), `${formatBytes(sentBytes)} / ${formatBytes(bytes)}`]);
  const missed = counts.refused + counts.failed;
  return joinFacts([
    counts.added && t.added(counts.added),
    counts.restored && t.restored(counts.restored),
    counts.duplicate && t.skipped(counts.duplicate),
    counts.leftOut && t.leftOut(counts.leftOut),
    counts.unusable && t.unusable(counts.unusable),
    counts.outside && t.outside(counts.outside),
    counts.undescribed && t.undescribed(counts.undescribed),
    missed && t.missed(missed),
  ]);
}
