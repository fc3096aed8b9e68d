import { change } from '../account/session.svelte';
import { acceptPartner, endPartner, statusOf, type Partnership } from '../api/client';
import { confirm, openDialog } from '../ui/dialogs.svelte';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

type Direction = 'given' | 'received';

/** Offers the library to someone new or to this partner, or changes the terms that they have. */
export const editTerms = (userId?: string) => openDialog(import('./TermsDialog.svelte'), { userId });

export async function accept({ userId, name }: Partnership) {
  await change(acceptPartner(userId));
  toast(t.accepted(name));
}

/** The other person, or another device, may have ended it first. */
export const end = ({ userId }: Partnership, direction?: Direction) =>
  change(
    endPartner(userId, { direction }).catch((error: unknown) => {
      if (statusOf(error) !== 404) throw error;
    }),
  );

/** Without a direction, it ends both. */
export function askToEnd(partner: Partnership, direction?: Direction) {
  const { name, given, received } = partner;
  const endsGiven = direction !== 'received' && !!given?.accepted;
  const endsReceived = direction !== 'given' && !!received?.accepted;
  return confirm({
    title: t.endTitle[direction ?? 'both'](name),
    text: t.endText,
    list: [
      endsGiven && t.ends.theyLose(name),
      endsGiven && t.ends.theyKeep(name),
      endsReceived && t.ends.youLose(name),
      endsReceived && t.ends.youKeep,
      direction === 'given' && received?.accepted && t.ends.youStillSee(name),
      direction === 'received' && given?.accepted && t.ends.theyStillSee(name),
      t.ends.albumsStay,
    ],
    action: t.end[direction ?? 'both'],
    danger: true,
    run: () => end(partner, direction),
  });
}
