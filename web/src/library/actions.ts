// What a signed-in user can do with media, in a selection or in the viewer.
import {
  Archive,
  ArchiveRestore,
  CalendarClock,
  Crop,
  Download,
  Heart,
  History,
  ImagePlus,
  Layers,
  MapPin,
  RotateCw,
  Star,
  Tag,
  Trash2,
  Ungroup,
} from 'lucide';
import { change, session } from '../account/session.svelte';
import { createDownload, editMedia, inBatches, type Call, type MediaEdit, type MediumSummary } from '../api/client';
import { requireInReach } from '../folders/reach';
import { lookUp } from '../timeline/source';
import { isStack } from '../timeline/stacks';
import type { Action, Actions } from '../ui/action';
import { openDialog } from '../ui/dialogs.svelte';
import { save } from '../ui/save';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';
import { stack, unstack } from './stacks';
import { archived as inArchive, favourite as isFavourite, not, putInto, trashed } from './undoable';

export const idsOf = (media: MediumSummary[]) => media.map(({ id }) => id);
export const isMine = (medium: MediumSummary) => medium.ownerId === session.me?.id;

/** Calls an operation for media, however many they are. */
export const apply = (media: MediumSummary[], call: Call) => change(inBatches(idsOf(media), call));

export const edit =
  (changes: Omit<MediaEdit, 'ids'>): Call =>
  (selection) =>
    editMedia({ ...selection, ...changes });

export const editDate = async (media: MediumSummary[]) =>
  !!(await openDialog(import('./DateDialog.svelte'), { media }));

const mostLookedUp = 250;

/** One file comes as it is. Several, such as the halves of a Live Photo, come as a ZIP. */
export async function download(media: MediumSummary[]) {
  const found = media.length <= mostLookedUp ? await lookUp(idsOf(media)) : [];
  const hasChoice = found.some(({ edits, originalUrl }) => edits && originalUrl);
  const form = hasChoice ? await openDialog(import('../editor/DownloadDialog.svelte'), {}) : 'original';
  if (!form) return false;
  const only = media.length === 1 ? found[0] : undefined;
  // Of someone else's cropped photo there is no original.
  const edited = form === 'edited' || (!!only && !only.originalUrl);
  const file = edited || only?.clipId ? undefined : only?.originalUrl;
  await requireInReach(file);
  save(file ?? (await createDownload({ ids: idsOf(media), edited })).url);
}

function cropAction({ id }: MediumSummary): Action {
  return { label: t.crop, icon: Crop, key: 'c', run: async () => (await import('../editor/open')).openEditor(id) };
}

function favouriteAction(media: MediumSummary[]): Action {
  const filled = media.every(({ favourite }) => favourite);
  function run() {
    // A second tap takes one heart back. Of many, only Undo knows which had one before.
    if (media.length === 1) return apply(media, edit({ favourite: !filled }));
    return filled ? putInto(not(isFavourite), media, t.unfavourited) : putInto(isFavourite, media, t.favourited);
  }
  return { label: filled ? t.unfavourite : t.favourite, icon: Heart, filled, key: 'f', pinned: true, run };
}

async function rotate(media: MediumSummary[]) {
  await apply(media, edit({ rotateBy: 90 }));
  const photos = media.filter(({ kind }) => kind === 'photo');
  const undo = () => apply(photos, edit({ rotateBy: 270 }));
  if (photos.length > 1) toast(t.rotated(photos.length), { undo, touched: photos.length });
}

function archiveAction(media: MediumSummary[], archived: boolean): Action {
  return {
    label: archived ? t.unarchive : t.archive,
    icon: archived ? ArchiveRestore : Archive,
    key: 'e',
    removes: true,
    pinned: archived,
    run: () => (archived ? putInto(not(inArchive), media, t.unarchived) : putInto(inArchive, media, t.archived)),
  };
}

/** Only one's own media can be changed. `archived` says that they are in the archive. */
export function mediaActions(
  media: MediumSummary[],
  where: 'selection' | 'viewer',
  { archived = false } = {},
): Actions {
  const downloading: Actions = [
    where === 'selection' && {
      label: t.download,
      icon: Download,
      key: 'd',
      pinned: 'wide',
      run: () => download(media),
    },
  ];
  if (!media.every(isMine)) return downloading;
  return [
    favouriteAction(media),
    {
      label: t.addToAlbum,
      icon: ImagePlus,
      key: 'a',
      pinned: where === 'selection' || 'wide',
      run: async () => !!(await openDialog(import('../albums/AddToAlbumDialog.svelte'), { media })),
    },
    ...downloading,
    {
      label: t.trash,
      icon: Trash2,
      key: 'Delete',
      removes: true,
      pinned: true,
      run: () => putInto(trashed, media, t.trashed),
    },
    media.some(({ kind }) => kind === 'photo') && {
      label: t.rotate,
      icon: RotateCw,
      key: 'r',
      repeats: true,
      run: () => rotate(media),
    },
    where === 'viewer' && media[0]?.kind === 'photo' && media[0].state === 'ready' && cropAction(media[0]),
    { label: t.editDate, icon: CalendarClock, run: () => editDate(media) },
    {
      label: t.editTags,
      icon: Tag,
      key: 't',
      run: async () => !!(await openDialog(import('../editing/TagsDialog.svelte'), { media })),
    },
    {
      label: t.giveStars,
      icon: Star,
      run: async () => !!(await openDialog(import('../editing/StarsDialog.svelte'), { media })),
    },
    {
      label: t.editPlace,
      icon: MapPin,
      run: async () => !!(await openDialog(import('../editing/PlaceDialog.svelte'), { media })),
    },
    {
      label: t.revert,
      icon: History,
      run: async () => !!(await openDialog(import('../editing/RevertDialog.svelte'), { media })),
    },
    archiveAction(media, archived),
    media.length > 1 && { label: t.stack, icon: Layers, run: () => stack(media) },
    where === 'selection' && media.some(isStack) && { label: t.unstack, icon: Ungroup, run: () => unstack(media) },
  ];
}
