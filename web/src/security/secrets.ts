// The dialogs are imported here and now: what is shown only once mustn't depend on another download.
import type { ComponentProps } from 'svelte';
import { session } from '../account/session.svelte';
import { problemOf, type RecoveryCodes } from '../api/client';
import { openDialog } from '../ui/dialogs.svelte';
import RecoveryDialog from './RecoveryDialog.svelte';
import SecretDialog from './SecretDialog.svelte';

export const showSecret = (props: Omit<ComponentProps<typeof SecretDialog>, 'close'>) =>
  openDialog(Promise.resolve({ default: SecretDialog }), props);

const unseenKey = () => `unseen recovery codes ${session.user.id}`;

/** Whether this browser asked for recovery codes and never showed them: the answer was lost, or the tab was closed. */
export const codesUnseen = () => localStorage.getItem(unseenKey()) !== null;

/** Makes a request that answers with new recovery codes, which count as unseen until `showCodes`. */
export async function requestCodes(request: () => Promise<RecoveryCodes>): Promise<string[]> {
  const wereUnseen = codesUnseen();
  localStorage.setItem(unseenKey(), '');
  try {
    return (await request()).recoveryCodes;
  } catch (error) {
    if (problemOf(error) && !wereUnseen) localStorage.removeItem(unseenKey());
    throw error;
  }
}

export async function showCodes(codes: string[]) {
  await openDialog(Promise.resolve({ default: RecoveryDialog }), { codes });
  localStorage.removeItem(unseenKey());
}
