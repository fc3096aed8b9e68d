// Someone who isn't shown a position may get a copy in place of the original. They hear of it first.
import type { DownloadChange } from '../api/client';
import { t as library } from '../library/messages';
import { confirm } from '../ui/dialogs.svelte';
import { t } from './messages';

export function lineOf({ form, count, names }: DownloadChange): string {
  const files = names.join(', ');
  return t.changes[form](count > names.length ? t.andMore(files, count - names.length) : files);
}

/** Asks a member. `run` prepares the download again, since the question may outlive its URL. */
export const askAboutCopies = (changes: DownloadChange[], run: () => unknown) =>
  confirm({ title: t.changedTitle, text: t.ownersHide, list: changes.map(lineOf), action: library.download, run });
