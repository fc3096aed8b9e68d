import { getSecurity, problemOf } from '../api/client';
import { openDialog } from '../ui/dialogs.svelte';

/** Makes a grave change, after asking who the user is if the server wants to know. Undefined if they back out. */
export async function confirmed<Result>(work: () => Promise<Result>): Promise<{ result: Result } | undefined> {
  try {
    return { result: await work() };
  } catch (error) {
    if (problemOf(error)?.code !== 'confirmation_required') throw error;
    const { totp } = await getSecurity();
    if (await openDialog(import('./ConfirmDialog.svelte'), { twoStep: totp })) return { result: await work() };
  }
}
