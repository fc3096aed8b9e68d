// Changes to stacks. The server answers each with where the media stood, which is all that Undo needs.
import { change } from '../account/session.svelte';
import { batchesOf, placeMedia, putOnTop, stackMedia, unstackMedia, type Placed } from '../api/client';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

type Media = { id: string }[];

const idsOf = (media: Media) => media.map(({ id }) => id);

async function putBack(before: Placed[]) {
  for (const items of batchesOf(before)) await placeMedia({ items });
}

function offerUndo(text: string, before: Placed[]) {
  toast(text, { undo: () => change(putBack(before)), touched: before.length });
}

export async function stack(media: Media) {
  // The server refuses a stack that is too large in its own words, but a request that is too long only as malformed.
  const [ids = []] = batchesOf(idsOf(media));
  const { items } = await change(stackMedia({ ids }));
  offerUndo(t.stacked(items.length), items);
}

export async function unstack(media: Media) {
  const before: Placed[] = [];
  async function takeOut() {
    for (const ids of batchesOf(idsOf(media))) before.push(...(await unstackMedia({ ids })).items);
  }
  await change(takeOut());
  offerUndo(t.unstacked(before.length), before);
}

export async function chooseTop({ id }: Media[number]) {
  offerUndo(t.topChanged, (await change(putOnTop(id))).items);
}
