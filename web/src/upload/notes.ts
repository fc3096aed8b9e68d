// A page can't reopen files, and the server knows only those that were reserved. So this browser notes every file
// that isn't finished, with its album, to ask for it again after the tab was closed. All tabs share the notes.
import type { Destination } from '../api/client';
import { notesKey } from './keys';
import { mobileSystem } from './picker';

export interface Note {
  name: string;
  size: number;
  modified: number;
  album?: Destination;
  /** Set if it only waited for the server's check. */
  mediaId?: string;
}

// About 3 of the 5 MB that browsers give a site.
const mostNotes = 15_000;

export const noteOn = ({ name, size, lastModified }: File, album?: Destination): Note => ({
  name,
  size,
  // A phone's picker dates its copy anew each time.
  modified: mobileSystem() ? 0 : lastModified,
  album,
});

export const fileOf = ({ name, size, modified }: Note) => `${size}/${modified}/${name}`;

/** Tells one note from another. One file may be meant for several albums. */
export const keyOf = (note: Note) => `${note.album?.id ?? ''}/${fileOf(note)}`;

export const readNotes = (sender: string): Note[] => JSON.parse(localStorage.getItem(notesKey(sender)) ?? '[]');

/** Takes out the notes that have one of the keys, and adds others. */
export function changeNotes(sender: string, keys: Set<string>, added: Note[] = []) {
  const notes = [...added, ...readNotes(sender).filter((note) => !keys.has(keyOf(note)))];
  try {
    if (notes.length) localStorage.setItem(notesKey(sender), JSON.stringify(notes.slice(0, mostNotes)));
    else localStorage.removeItem(notesKey(sender));
  } catch {
    // A browser whose storage is full must still upload.
  }
}
