import { getMedium, getUnedited } from '../api/client';
import { openDialog } from '../ui/dialogs.svelte';
import { showWait } from '../ui/waiting.svelte';

async function unedited(id: string) {
  const picture = new Image();
  picture.src = `data:image/jpeg;base64,${(await getUnedited(id)).jpeg}`;
  await picture.decode();
  return picture;
}

/** Answers false if the user backed out. */
export async function openEditor(id: string) {
  const [photo, picture] = await showWait(Promise.all([getMedium(id), unedited(id)]));
  return !!(await openDialog(import('./Editor.svelte'), { photo, picture }));
}
