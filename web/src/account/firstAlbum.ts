import { listAlbums, updateAlbum } from '../api/client';
import { t } from './messages';
import english from './messages/en';
import { change } from './session.svelte';

/** The server gives a new account one album, and knows no language but English. */
export async function translateFirstAlbum() {
  if (t.firstAlbum === english.firstAlbum) return;
  try {
    const first = (await listAlbums()).items.find(
      ({ title, role }) => role === 'owner' && title === english.firstAlbum,
    );
    if (first) await change(updateAlbum(first.id, { title: t.firstAlbum }));
  } catch {
    // The account is whole without it.
  }
}
