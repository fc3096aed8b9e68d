// What the user may do with a medium. The server says so of one in full; of one in a list it follows from the partnerships.
import { session } from '../account/session.svelte';
import { batchesOf, type Medium, type MediumSummary } from '../api/client';
import { Explained } from '../api/explain';
import { partners } from '../partners/partners.svelte';
import { lookUp } from '../timeline/source';
import type { Action } from '../ui/action';
import { confirm } from '../ui/dialogs.svelte';
import { showWait } from '../ui/waiting.svelte';
import { t } from './messages';

type Known = MediumSummary | Medium;
export type Right = (medium: Known) => boolean;

export const isMine: Right = (medium) => medium.ownerId === session.me?.id;

function termsOf({ ownerId, takenLocal }: MediumSummary) {
  const terms = partners.termsFrom(ownerId);
  return terms && takenLocal >= (terms.since ?? '') ? terms : undefined;
}

export const mayEdit: Right = (medium) =>
  isMine(medium) || !!('albumIds' in medium ? medium.canEdit : termsOf(medium)?.canEdit);

export const mayAddToAlbum: Right = (medium) =>
  isMine(medium) || !!('albumIds' in medium ? medium.canAddToAlbum : termsOf(medium));

/** Asks the server about other people's media: a shared album may show one that its owner has archived, and so doesn't share. */
async function allowedAmong(media: MediumSummary[], right: Right): Promise<MediumSummary[]> {
  const allowed = new Set(media.filter(isMine).map(({ id }) => id));
  for (const batch of batchesOf(media.filter((medium) => right(medium) && !isMine(medium))))
    for (const { id } of (await lookUp(batch.map(({ id }) => id))).filter(right)) allowed.add(id);
  return media.filter(({ id }) => allowed.has(id));
}

export interface Limited extends Omit<Action, 'run'> {
  run: (allowed: MediumSummary[]) => unknown;
}

/** An action that needs a right. It is offered if any of the media gives that, and asks before it passes over the others. */
export function needing(right: Right, media: MediumSummary[], action: Limited): Action | false {
  async function run() {
    if (media.every(isMine)) return action.run(media);
    const allowed = await showWait(allowedAmong(media, right));
    if (!allowed.length) throw new Explained(t.notYours(media.length));
    const left = media.length - allowed.length;
    const question = { title: action.label, text: t.passedOver(left), action: t.goOnWith(allowed.length) };
    return (!left || (await confirm(question))) && action.run(allowed);
  }
  return media.some(right) && { ...action, run };
}
