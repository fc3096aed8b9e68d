import { change } from '../account/session.svelte';
import { allPages, deleteTrashed, inBatches, listTrash, type TrashedMedium } from '../api/client';
import { formatBytes } from '../i18n/format';
import { confirm } from '../ui/dialogs.svelte';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

function listOf(all: TrashedMedium[]) {
  const doomed = all.filter(({ inPlace }) => !inPlace);
  const videos = doomed.filter(({ kind }) => kind === 'video').length;
  const live = doomed.filter(({ live }) => live).length;
  const bytes = doomed.reduce((sum, { size }) => sum + size, 0);
  return [
    doomed.length > 0 && t.doomed(doomed.length - videos, videos, formatBytes(bytes)),
    live > 0 && t.doomedClips(live),
    t.doomedDetails,
  ];
}

/** Asks, and destroys what the question counted and nothing that was trashed after it: the chosen, or else all. */
export async function deleteForGood(chosen?: { id: string }[]): Promise<boolean> {
  // One whose date changes while the pages are read can be on two of them.
  const trash = new Map((await allPages(({ cursor }) => listTrash({ cursor }))).map((medium) => [medium.id, medium]));
  const doomed = chosen ? chosen.flatMap(({ id }) => trash.get(id) ?? []) : [...trash.values()];
  if (!doomed.length) {
    toast(chosen ? t.notInTrash(chosen.length) : t.noTrash);
    return true;
  }

  let deleted = 0;
  async function run() {
    const ids = doomed.map(({ id }) => id);
    await change(inBatches(ids, async (batch) => (deleted += (await deleteTrashed(batch)).deleted)));
    const spared = doomed.length - deleted;
    toast([deleted && t.deleted(deleted), spared && t.notInTrash(spared)].filter(Boolean).join('. '));
  }
  const title = t.deleteTitle(doomed.length);
  const staying = doomed.filter(({ fileStays }) => fileStays).length;
  const text = staying ? `${t.filesStay(staying)} ${t.deleteText}` : t.deleteText;
  return confirm({ title, text, list: listOf(doomed), action: t.deleteForGood, danger: true, run });
}
