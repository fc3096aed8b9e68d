// Changes to groups of duplicates. Each says what it really did, and can be undone.
import { change } from '../account/session.svelte';
import { inBatches, listDuplicates, mergeDuplicates, setDistinct, unmergeDuplicates, type Merged } from '../api/client';
import { explain } from '../api/explain';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

const groupsAtOnce = 250;

/** Runs merges that note their results. After a failure halfway, what is done can still be undone. */
async function report(merge: (results: Merged[]) => Promise<unknown>) {
  const results: Merged[] = [];
  let failure = '';
  try {
    await change(merge(results));
  } catch (error) {
    if (!results.length) throw error;
    failure = explain(error);
  }
  const trashedIds = results.flatMap((result) => result.trashedIds);
  const shared = results.flatMap((result) => result.sharedIds).length;
  const outdated = results.reduce((sum, result) => sum + result.outdated, 0);
  const parts = [
    trashedIds.length && t.trashed(trashedIds.length),
    shared && t.shared(shared),
    outdated && t.outdated(outdated),
  ];
  const undo = trashedIds.length ? () => change(inBatches(trashedIds, unmergeDuplicates)) : undefined;
  toast([...parts, failure].filter(Boolean).join('. ') || t.noDuplicates, {
    undo,
    touched: trashedIds.length,
    failure: !!failure,
  });
}

export function keep(choices: { keptId: string; mediaIds: string[] }[]) {
  const groups = choices.map(({ keptId, mediaIds }) => ({
    mediaIds: [keptId, ...mediaIds.filter((id) => id !== keptId)],
  }));
  return report(async (results) => results.push(await mergeDuplicates({ groups })));
}

export const keepAllCertain = () =>
  report(async (results) => {
    let cursor: string | undefined;
    do {
      const { items, nextCursor } = await listDuplicates({ certain: true, limit: groupsAtOnce, cursor });
      results.push(await mergeDuplicates({ groups: items.map(({ mediaIds }) => ({ mediaIds })), onlyCertain: true }));
      cursor = nextCursor;
    } while (cursor);
  });

export async function markDistinct(ids: string[]) {
  await change(setDistinct({ ids, distinct: true }));
  toast(t.madeDistinct, { undo: () => change(setDistinct({ ids, distinct: false })) });
}

/** Takes one picture out of a group, whose others remain copies of each other. */
export async function markApart(id: string, ids: string[]) {
  const pairs = ids.filter((other) => other !== id).map((other) => [id, other]);
  async function say(distinct: boolean) {
    for (const pair of pairs) await setDistinct({ ids: pair, distinct });
  }
  await change(say(true));
  toast(t.madeApart, { undo: () => change(say(false)) });
}
