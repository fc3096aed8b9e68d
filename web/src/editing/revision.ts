// A change to some details of any number of media, which Undo takes back for each of them.
import { change } from '../account/session.svelte';
import {
  batchesOf,
  inBatches,
  lookUpDetails,
  setDetails,
  type Call,
  type DetailSelection,
  type MediumDetails,
} from '../api/client';
import { explain, Explained, explainProblem } from '../api/explain';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

export type Detail = DetailSelection['details'][number];

export async function readDetails(media: { id: string }[], details: Detail[]): Promise<MediumDetails[]> {
  const found: MediumDetails[] = [];
  for (const batch of batchesOf(media))
    found.push(...(await lookUpDetails({ ids: batch.map(({ id }) => id), details })).items);
  if (!found.length) throw new Explained(explainProblem({ code: 'not_found' }));
  return found;
}

async function putBack(before: MediumDetails[]) {
  for (const items of batchesOf(before)) await setDetails({ items });
}

/** Changes the media whose details are given as they are now. If that fails part of the way, Undo is offered for that part. */
export async function revise(before: MediumDetails[], call: Call, done: (count: number) => string) {
  if (!before.length) return toast(t.nothingChanged);
  let count = 0;
  const counting: Call = async (batch) => {
    await call(batch);
    count += batch.ids.length;
  };
  const undo = () => change(putBack(before));
  try {
    await change(
      inBatches(
        before.map(({ id }) => id),
        counting,
      ),
    );
  } catch (error) {
    if (!count) throw error;
    return toast(`${done(count)}. ${explain(error)}`, { undo, touched: count, failure: true });
  }
  toast(done(count), { undo, touched: count });
}
