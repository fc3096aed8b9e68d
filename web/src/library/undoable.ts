// Changes that say what they really did, and whose Undo takes back only that.
import { change } from '../account/session.svelte';
import {
  addToAlbum,
  editMedia,
  inBatches,
  removeFromAlbum,
  restoreMedia,
  trashMedia,
  type Call,
  type Medium,
} from '../api/client';
import { explain } from '../api/explain';
import { lookUp } from '../timeline/source';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

/** Something that a medium is or isn't, such as archived. */
interface State {
  holds: (medium: Medium) => boolean;
  enter: Call;
  leave: Call;
  /** It applies to media in the trash too. */
  inTrash?: boolean;
}

export const trashed: State = {
  holds: ({ trashedAt }) => !!trashedAt,
  enter: trashMedia,
  leave: restoreMedia,
  inTrash: true,
};

export const archived: State = {
  holds: (medium) => medium.archived,
  enter: ({ ids }) => editMedia({ ids, archived: true }),
  leave: ({ ids }) => editMedia({ ids, archived: false }),
};

export const favourite: State = {
  holds: (medium) => medium.favourite,
  enter: ({ ids }) => editMedia({ ids, favourite: true }),
  leave: ({ ids }) => editMedia({ ids, favourite: false }),
};

export const inAlbum = (albumId: string): State => ({
  holds: ({ albumIds }) => albumIds.includes(albumId),
  enter: (selection) => addToAlbum(albumId, selection),
  leave: (selection) => removeFromAlbum(albumId, selection),
});

export const not = (state: State): State => ({
  ...state,
  holds: (medium) => !state.holds(medium),
  enter: state.leave,
  leave: state.enter,
});

/** The screen may be behind another device, so each batch is read first. `tally` holds what is done even after a failure. */
function bring(ids: string[], state: State, tally = { changed: [] as string[], already: 0 }) {
  return inBatches(ids, async (batch) => {
    const found = (await lookUp(batch.ids)).filter(({ trashedAt }) => state.inTrash || !trashedAt);
    const due = found.filter((medium) => !state.holds(medium)).map(({ id }) => id);
    if (due.length) await state.enter({ ids: due });
    tally.changed.push(...due);
    tally.already += found.length - due.length;
  });
}

interface Words {
  done: (count: number) => string;
  already: (count: number) => string;
}

/** Brings media into a state, and says how many that changed. It answers false if it got only part of the way. */
export async function putInto(state: State, media: { id: string }[], words: Words, { undoable = true } = {}) {
  const tally = { changed: [] as string[], already: 0 };
  const ids = media.map(({ id }) => id);
  let failure = '';
  try {
    await change(bring(ids, state, tally));
  } catch (error) {
    if (!tally.changed.length) throw error;
    failure = explain(error);
  }
  const { changed, already } = tally;
  const gone = failure ? 0 : ids.length - changed.length - already;
  const parts = [changed.length && words.done(changed.length), already && words.already(already), gone && t.gone(gone)];
  const undo = undoable && changed.length ? () => change(bring(changed, not(state))) : undefined;
  toast([...parts, failure].filter(Boolean).join('. '), { undo, touched: changed.length, failure: !!failure });
  return !failure;
}
