import { albums, sameTitle } from '../albums/albums.svelte';
import { audienceOf } from '../albums/audience';
import { listDevices, type Device } from '../api/client';
import { Explained } from '../api/explain';
import { formatBytes, formatInstant } from '../i18n/format';
import { t } from './messages';

function destinationOf({ albumId }: Device): string | undefined {
  if (!albumId || !albums.all) return undefined;
  const album = albums.byId.get(albumId);
  return album && album.role !== 'viewer' ? t.into(album.title, audienceOf(album)) : t.albumGone;
}

/** How a device stands, with what needs attention first. */
export const factsOf = (device: Device) => [
  device.loggedOut && t.loggedOut,
  device.silent && t.silent,
  device.lastUploadAt ? t.lastUpload(formatInstant(device.lastUploadAt)) : t.nothingYet,
  device.added > 0 && t.added(device.added, formatBytes(device.addedBytes)),
  device.duplicates > 0 && t.duplicates(device.duplicates),
  device.trashed > 0 && t.trashed(device.trashed),
  device.smallFiles > 0 && t.smallFiles(device.smallFiles),
  destinationOf(device),
];

/** Of two phones with one name, the wrong one would be removed. */
export async function refuseTwin(name: string) {
  const twin = (await listDevices()).items.find((device) => sameTitle(device.name, name));
  if (twin) throw new Explained(t.nameTaken(twin.name));
}
