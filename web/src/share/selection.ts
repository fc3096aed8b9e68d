// A link to a few photos, passed on with the device's share sheet or else the clipboard.
import { createSelectionLink, type Link, type MediumSummary } from '../api/client';
import { Explained } from '../api/explain';
import { formatTaken } from '../i18n/taken';
import { openDialog } from '../ui/dialogs.svelte';
import { toast } from '../ui/toasts.svelte';
import { showWait } from '../ui/waiting.svelte';
import { t } from './messages';

const mostInLink = 500;

export const addressOf = ({ url }: Link) => new URL(url, location.origin).href;

/** The day that the media were taken, or the first and the last. */
function titleOf(media: MediumSummary[]): string {
  const byDate = [...media].sort((one, other) => one.takenLocal.localeCompare(other.takenLocal));
  const ends = [...byDate.slice(0, 1), ...byDate.slice(-1)];
  return [...new Set(ends.map((medium) => formatTaken(medium, 'longDay')))].join(' – ');
}

/** False if the user closed the sheet. */
export async function openShareSheet(url: string, title: string): Promise<boolean> {
  try {
    await navigator.share({ url, title });
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return false;
    throw error;
  }
}

async function passOn(url: string, title: string): Promise<boolean> {
  if (typeof navigator.share === 'function') return openShareSheet(url, title);
  await navigator.clipboard.writeText(url);
  toast(t.linkCopied);
  return true;
}

export async function shareSelection(media: MediumSummary[]): Promise<boolean> {
  if (media.length > mostInLink) throw new Explained(t.tooManyForLink(mostInLink));
  const wanted = { ids: media.map(({ id }) => id), title: titleOf(media) };
  const { link, title } = await showWait(createSelectionLink(wanted));
  const url = addressOf(link);
  try {
    return await passOn(url, title);
  } catch {
    // Plain HTTP has neither a sheet nor a clipboard, and after a slow answer a browser wants another tap.
    await openDialog(import('./SelectionLinkDialog.svelte'), { url, title });
    return true;
  }
}
