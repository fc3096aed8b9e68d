import { inBatches, statusOf, type Destination, type Receipt } from '../api/client';
import { changeNotes, keyOf, readNotes, type Note } from './notes';
import type { UploadTarget } from './target';

/** A file that this browser has noted, or that holds storage on the server, or both. */
export interface Leftover {
  name: string;
  size: number;
  album?: Destination;
  note?: Note;
  uploadId?: string;
}

type Named = Pick<File, 'name' | 'size'>;
const nameAndSize = ({ name, size }: Named) => `${size}/${name}`;

/** The uploads that a closed tab or another device has left unfinished. */
export class Unfinished {
  files = $state.raw<Leftover[]>([]);
  /** Whose they are. */
  target = $state.raw<UploadTarget>();

  /** `inHand` gives the files that this tab is dealing with, which are told of elsewhere. */
  constructor(private readonly inHand: () => Named[]) {}

  async look(target: UploadTarget) {
    if (target.sender !== this.target?.sender) this.files = [];
    this.target = target;
    const found = await leftoversOf(target).catch(() => readNotes(target.sender).map(leftoverOf));
    if (target !== this.target) return;
    this.files = found;
    this.claim(this.inHand());
  }

  /** Drops those that were finished or discarded elsewhere. It adds none, or an upload on another device would keep it up. */
  async follow() {
    const { target } = this;
    const found = target && (await leftoversOf(target).catch(() => undefined));
    if (!found || target !== this.target) return;
    const shown = new Set(this.files.map(nameAndSize));
    this.files = found.filter((file) => shown.has(nameAndSize(file)));
  }

  /** Takes files off the list that were chosen again. */
  claim(chosen: Named[]) {
    const claimed = new Set(chosen.map(nameAndSize));
    this.files = this.files.filter((file) => !claimed.has(nameAndSize(file)));
  }

  /** Gives up on files, and frees the storage that they hold. */
  async discard(files: Leftover[]) {
    const { target } = this;
    if (!target) return;
    for (const uploadId of files.flatMap(({ uploadId }) => uploadId ?? [])) {
      await target.cancel(uploadId).catch((error: unknown) => {
        if (statusOf(error) !== 404) throw error;
      });
    }
    changeNotes(target.sender, new Set(files.flatMap(({ note }) => (note ? keyOf(note) : []))));
    this.claim(files);
    target.arrived();
  }
}

const leftoverOf = (note: Note): Leftover => ({ name: note.name, size: note.size, album: note.album, note });

async function leftoversOf(target: UploadTarget): Promise<Leftover[]> {
  const [reserved] = await Promise.all([target.unfinished(), dropChecked(target)]);
  const files = readNotes(target.sender).map(leftoverOf);
  const noted = new Map(files.map((file) => [nameAndSize(file), file]));
  for (const { id, name, size, albums } of reserved) {
    const same = noted.get(nameAndSize({ name, size }));
    if (same && !same.uploadId) same.uploadId = id;
    else files.push({ name, size, album: target.guest ? undefined : albums[0], uploadId: id });
  }
  return files;
}

/** Forgets the files that only waited for the server's check, and have passed it or were deleted since. */
async function dropChecked(target: UploadTarget) {
  const notes = readNotes(target.sender).filter(({ mediaId }) => mediaId);
  const receipts: Receipt[] = [];
  const mediaIds = notes.flatMap(({ mediaId }) => mediaId ?? []);
  await inBatches(mediaIds, async ({ ids }) => receipts.push(...(await target.receipts(ids)).items));
  const settled = notes.filter(({ album }, at) => {
    const { state, albumIds } = receipts[at] as Receipt;
    return state === 'ready' ? !album || albumIds.includes(album.id) : state === 'trashed' || state === 'gone';
  });
  if (settled.length) changeNotes(target.sender, new Set(settled.map(keyOf)));
}
