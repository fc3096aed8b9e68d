import { change } from '../account/session.svelte';
import { markFace, type Face, type Marking } from '../api/client';
import { openDialog } from '../ui/dialogs.svelte';
import { t } from './messages';

/** The faces that the viewer's Info lists, which the picture beside it shows as boxes. */
class Viewed {
  shown = $state.raw<{ mediaId: string; faces: Face[] }>();
  /** The face that the pointer or the focus is on in the list. */
  pointedAt = $state<string>();
  /** The user is to point at a face that was missed. */
  marking = $state(false);
}
export const viewed = new Viewed();

/** Asks who is at a place in a medium, and saves the answer. */
export async function askWho(mediaId: string, place: Pick<Marking, 'faceId' | 'box'>) {
  const chosen = await openDialog(import('./ChooseDialog.svelte'), { title: t.who, orNew: true });
  viewed.marking = false;
  if (!chosen) return;
  const who = typeof chosen === 'string' ? { name: chosen } : { personId: chosen.id };
  await change(markFace(mediaId, { ...place, ...who }));
}
