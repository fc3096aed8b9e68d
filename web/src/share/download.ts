// A visitor may get a copy in place of an original whose position can't be removed. They hear of it first.
import type { LinkedBranch, MediumSummary } from '../api/client';
import { Explained, explainProblem } from '../api/explain';
import { requireInReach } from '../folders/reach';
import { t as library } from '../library/messages';
import { confirm } from '../ui/dialogs.svelte';
import { save } from '../ui/save';
import { lineOf } from './copies';
import { t } from './messages';
import type { Visit } from './visit.svelte';

const mostInArchive = 250;

/** Where the one file is, or the ZIP, and what won't be an original. */
async function prepare(visit: Visit, albumId: string, ids?: string[]) {
  const [only] = ids?.length === 1 ? await visit.lookUp(ids) : [];
  const cropped = !!only?.edits && !only.originalUrl;
  const { url, changes = [] } = await visit.prepareDownload({ albumId, ids, edited: cropped });
  const single = !!only && !only.clipId;
  if (single && changes[0]?.form === 'waiting') throw new Explained(explainProblem({ code: 'not_ready' }));
  if (single && changes[0]?.form === 'withheld') throw new Explained(explainProblem({ code: 'withheld' }));
  if (single && changes[0]?.form === 'lost') throw new Explained(explainProblem({ code: 'original_lost' }));
  if (single && changes[0]?.form === 'away') throw new Explained(explainProblem({ code: 'original_away' }));
  if (single) await requireInReach(only.originalUrl);
  return { url: (single && only.originalUrl) || url, changes, single };
}

/** Without IDs, the whole album. */
export async function download(visit: Visit, albumId: string, ids?: string[]) {
  const { url, changes, single } = await prepare(visit, albumId, ids);
  if (!changes.length) return save(url);
  await confirm({
    title: single ? t.copyTitle : t.changedTitle,
    text: single ? t.changedText : `${t.changedText} ${t.zipNames}`,
    list: changes.map(lineOf),
    action: library.download,
    // The question may have outlived the URL, and a refusal now can still be shown.
    run: async () => save((await prepare(visit, albumId, ids)).url),
  });
}

export async function downloadChosen(visit: Visit, album: LinkedBranch, media: MediumSummary[]) {
  const ids = media.map(({ id }) => id);
  if (ids.length <= mostInArchive) return download(visit, album.id, ids);
  if (ids.length < album.total) throw new Explained(t.tooManyChosen(mostInArchive));
  return download(visit, album.id);
}
