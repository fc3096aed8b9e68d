// The system's dialog for files, and what must be said before it on a phone.
import { connection } from '../api/connection.svelte';
import { openDialog } from '../ui/dialogs.svelte';
import { warnedKey } from './keys';

/** The system of a phone or a tablet, whose picker hands over altered copies. An iPad calls itself a Mac. */
export function mobileSystem(): 'ios' | 'android' | undefined {
  const { userAgent, maxTouchPoints } = navigator;
  if (/Android/.test(userAgent)) return 'android';
  if (/iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1)) return 'ios';
}

/** What systems leave in folders, such as .DS_Store, ._IMG_1.jpg and Synology's thumbnails. */
export const isHidden = (path: string) => /\/(\.|@eaDir\/|thumbs\.db$|desktop\.ini$)/i.test(path);

// Safari collects an input that nothing refers to while its dialog is open.
let input: HTMLInputElement;

export async function pick(folder: boolean, take: (files: File[]) => void) {
  function choose() {
    input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, webkitdirectory: folder });
    input.onchange = () => take([...(input.files ?? [])].filter((file) => !isHidden(file.webkitRelativePath)));
    input.click();
  }
  const system = mobileSystem();
  // A folder on iOS comes from the Files app, which changes nothing.
  const alters = system === 'android' || (system === 'ios' && !folder);
  const canLoadWarning = navigator.onLine && connection.up;
  if (!alters || !canLoadWarning || localStorage.getItem(warnedKey)) return choose();
  await openDialog(import('./OriginalsDialog.svelte'), { system, choose });
}
