// Turns the files that a user chose into transfers, and keeps the notes on them.
import { Explained } from '../api/explain';
import { Channel } from './channel';
import { t } from './messages';
import { changeNotes, fileOf, keyOf, noteOn, readNotes, type Note } from './notes';
import { sidecarsOf } from './sidecars';
import { libraryTarget, type UploadTarget } from './target';
import { Transfer } from './transfer';

const sliceMs = 30;

/** Waits for the files and learns their sizes. The first look at each waits for the disk, so the page gets turns between. */
export async function measured(chosen: File[] | Promise<File[]>): Promise<File[]> {
  const files = await Promise.resolve(chosen).catch(() => {
    throw new Explained(t.unreadableFolder);
  });
  if (!files.length) throw new Explained(t.noFiles);
  let deadline = performance.now() + sliceMs;
  for (const file of files) {
    void file.size;
    if (performance.now() < deadline) continue;
    await new Promise((resolve) => setTimeout(resolve));
    deadline = performance.now() + sliceMs;
  }
  return files;
}

/** A file that is chosen for the library, and was left unfinished on its way to an album, goes on to that album. */
export function transfersOf(files: File[], target: UploadTarget): Transfer[] {
  const chosenFor = new Channel(target);
  const albumChannels = new Map<string, Channel>();
  const meantFor = new Map<string, Channel[]>();
  for (const note of target.albumId ? [] : readNotes(target.sender)) {
    if (!note.album) continue;
    const channel = albumChannels.get(note.album.id) ?? new Channel({ ...libraryTarget(note.album), resumed: true });
    albumChannels.set(note.album.id, channel);
    meantFor.set(fileOf(note), [...(meantFor.get(fileOf(note)) ?? []), channel]);
  }
  // A guest may add photos, and nothing else.
  const sidecars = sidecarsOf(target.guest ? [] : files);
  const used = new Set(sidecars.values());
  return files
    .filter((file) => !used.has(file))
    .flatMap((file) =>
      (meantFor.get(fileOf(noteOn(file))) ?? [chosenFor]).map(
        (channel) => new Transfer(file, channel, sidecars.get(file)),
      ),
    );
}

function noteOf({ file, channel, stored, state }: Transfer): Note {
  const { albumId, title = '' } = channel.target;
  const note = noteOn(file, albumId ? { id: albumId, title } : undefined);
  return { ...note, mediaId: state === 'checking' ? stored?.mediaId : undefined };
}

/** Notes those of the transfers that are `unfinished`, and drops the notes on the others. */
export function keepNotes(transfers: Transfer[], unfinished: (transfer: Transfer) => boolean) {
  for (const sender of new Set(transfers.map(({ channel }) => channel.target.sender))) {
    const keys = new Set<string>();
    const kept = new Map<string, Note>();
    for (const transfer of transfers.filter(({ channel }) => channel.target.sender === sender)) {
      const note = noteOf(transfer);
      // A file that goes to an album goes to the library too.
      keys.add(keyOf(note)).add(keyOf({ ...note, album: undefined }));
      if (unfinished(transfer)) kept.set(keyOf(note), note);
    }
    changeNotes(sender, keys, [...kept.values()]);
  }
}
