import { withMessages } from '../i18n/catalogue.svelte';

/** Where sessionStorage keeps the captions that the server doesn't have yet. */
export const unsavedKey = 'unsaved captions';

/** Sends what a reload or an ended session interrupted. The code for that loads only if there is any. */
export async function resumeCaptions() {
  if (!sessionStorage.getItem(unsavedKey)) return;
  const { captions } = await withMessages(import('./captions.svelte'));
  captions.saveAll();
}
