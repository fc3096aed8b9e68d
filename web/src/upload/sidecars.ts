// XMP files that lie beside photos go to the server with them, matched by name as the albumen command matches them.
import { putSidecar } from '../api/client';
import { droppedPaths } from './dropped';
import { Refusal, Unreadable } from './setbacks';

const largestSidecar = 32 * 2 ** 20;

/** The path of a file, from the folder that was picked or dropped. */
export const pathOf = (file: File) => droppedPaths.get(file) ?? (file.webkitRelativePath || file.name);
const withoutEnding = (path: string) => path.replace(/\.[^./]*$/, '');
const folded = (path: string) => path.normalize().toLowerCase();
const isXmp = ({ name }: File) => /\.xmp$/i.test(name);

/** Finds the sidecar of each file that has one: NAME.jpg.xmp, or else NAME.xmp. */
export function sidecarsOf(files: File[]): Map<File, File> {
  const exact = new Map(files.filter(isXmp).map((xmp) => [withoutEnding(pathOf(xmp)), xmp]));
  const loose = new Map([...exact].map(([path, xmp]) => [folded(path), xmp]));
  const named = (path: string) => exact.get(path) ?? loose.get(folded(path));
  const sidecars = new Map<File, File>();
  for (const file of exact.size ? files : []) {
    const xmp = named(pathOf(file)) ?? named(withoutEnding(pathOf(file)));
    if (xmp && !/\.(xmp|json|aae)$/i.test(file.name)) sidecars.set(file, xmp);
  }
  return sidecars;
}

export async function sendSidecar(mediaId: string, sidecar: File) {
  if (sidecar.size > largestSidecar) throw new Refusal('invalid_sidecar');
  await putSidecar(mediaId, { xmp: await inBase64(sidecar) });
}

const inBase64 = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^data:[^,]*,?/, ''));
    reader.onerror = () => reject(new Unreadable());
    reader.readAsDataURL(file);
  });
