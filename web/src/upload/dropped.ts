import { isHidden } from './picker';

// Asking for thousands in one go would freeze the page for a second.
const entriesAtOnce = 50;

/** Where the files of a dropped folder lay. Only those of a picked folder know that themselves. */
export const droppedPaths = new WeakMap<File, string>();

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    droppedPaths.set(file, entry.fullPath);
    return [file];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: File[][] = [];
  // Each call answers with some of the entries, and the last with none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.flat();
    const shown = entries.filter(({ name, isFile }) => !isHidden(`/${name}${isFile ? '' : '/'}`));
    for (let done = 0; done < shown.length; done += entriesAtOnce)
      found.push(...(await Promise.all(shown.slice(done, done + entriesAtOnce).map(filesIn))));
  }
}

/** The files of a drop, with those in its folders. Call it within the event: the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const reading = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(reading)).flat();
}
