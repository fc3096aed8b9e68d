// The other files of a stack show the same scene, so a crop conceals nothing unless they have it too.
import { editMedia, lookUpStacks, type Medium } from '../api/client';
import { lookUp } from '../timeline/source';
import { draftOf } from './geometry';

const sameEdits = (a: Medium, b: Medium) => JSON.stringify(draftOf(a.edits)) === JSON.stringify(draftOf(b.edits));

/** The stack's other photos, except those that were given a crop of their own. */
export async function companionsOf(photo: Medium): Promise<Medium[]> {
  if (!photo.stack?.stackId) return [];
  const { items } = await lookUpStacks({ ids: [photo.id], shelf: photo.archived ? 'archive' : 'library' });
  const others = (items[0]?.media ?? []).filter(({ id, kind }) => id !== photo.id && kind === 'photo');
  if (!others.length) return [];
  const found = await lookUp(others.map(({ id }) => id));
  return found.filter((other) => !other.edits?.crop || sameEdits(other, photo));
}

/** Gives each photo the edits that it had when it was read. */
export async function restoreEdits(photos: Medium[]) {
  for (const { id, edits } of photos) await editMedia({ ids: [id], edits: draftOf(edits) });
}
