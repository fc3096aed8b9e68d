import { getMedium, getUnedited } from '../api/client';
import { openDialog } from '../ui/dialogs.svelte';
import { showWait } from '../ui/waiting.svelte';
import { companionsOf } from './stack';

async function unedited(id: string) {
  const picture = new Image();
  picture.src = `data:image/jpeg;base64,${(await getUnedited(id)).jpeg}`;
  await picture.decode();
  return picture;
}

async function withCompanions(id: string) {
  const photo = await getMedium(id);
  return { photo, companions: await companionsOf(photo) };
}

/** Answers false if the user backed out. */
export async function openEditor(id: string) {
  const [photos, picture] = await showWait(Promise.all([withCompanions(id), unedited(id)]));
  return !!(await openDialog(import('./Editor.svelte'), { ...photos, picture }));
}
