import { createDownload, type Wanted } from '../api/client';
import { withMessages } from '../i18n/catalogue.svelte';
import { save } from '../ui/save';

/** Saves a ZIP, after asking if it won't hold only originals. `file` is the URL of its one file, to be saved instead. */
export async function saveArchive(wanted: Wanted, file?: string) {
  const { url, changes } = await createDownload(wanted);
  if (!changes?.length) return save(file ?? url);
  const { askAboutCopies } = await withMessages(import('../share/copies'));
  return askAboutCopies(changes, async () => save((await createDownload(wanted)).url));
}
