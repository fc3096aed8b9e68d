// What a signed-in user can do with media, in a selection or in the viewer.
import {
  Archive,
  ArchiveRestore,
  CalendarClock,
  CopyPlus,
  Crop,
  Download,
  Heart,
  History,
  ImagePlus,
  Layers,
  MapPin,
  RotateCw,
  Share2,
  Star,
  Tag,
  Trash2,
  Ungroup,
} from 'lucide';
import type { Component } from 'svelte';
import { change } from '../account/session.svelte';
import { editMedia, inBatches, type Call, type MediaEdit, type MediumSummary } from '../api/client';
import { requireInReach } from '../folders/reach';
import { withMessages } from '../i18n/catalogue.svelte';
import { lookUp } from '../timeline/source';
import { isStack } from '../timeline/stacks';
import type { Action, Actions } from '../ui/action';
import { openDialog, type Closable } from '../ui/dialogs.svelte';
import { save } from '../ui/save';
import { toast } from '../ui/toasts.svelte';
import { saveArchive } from './archive';
import { t } from './messages';
import { isMine, mayAddToAlbum, mayEdit, needing, type Limited } from './rights';
import { stack, unstack } from './stacks';
import { archived as inArchive, favourite as isFavourite, not, putInto, trashed } from './undoable';

export const idsOf = (media: MediumSummary[]) => media.map(({ id }) => id);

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
  // Without its hash, the file's position is hidden, and a copy may come in its place.
  return file && only?.sha256 ? save(file) : saveArchive({ ids: idsOf(media), edited }, file);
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

function archiveAction(archived: boolean): Limited {
  return {
    label: archived ? t.unarchive : t.archive,
    icon: archived ? ArchiveRestore : Archive,
    key: 'e',
    removes: true,
    pinned: archived,
    run: (media) => (archived ? putInto(not(inArchive), media, t.unarchived) : putInto(inArchive, media, t.archived)),
  };
}

type MediaDialog = { media: MediumSummary[] } & Closable;

const inDialog = (load: () => Promise<{ default: Component<MediaDialog> }>) => async (media: MediumSummary[]) =>
  !!(await openDialog(load(), { media }));

/** What changes a medium's details, which a partner may be allowed too. */
function editingActions(media: MediumSummary[], where: 'selection' | 'viewer'): Actions {
  const editing = (action: Limited) => needing(mayEdit, media, action);
  const editablePhotos = media.filter((medium) => medium.kind === 'photo' && mayEdit(medium));
  return [
    editablePhotos.length > 0 && editing({ label: t.rotate, icon: RotateCw, key: 'r', repeats: true, run: rotate }),
    where === 'viewer' && editablePhotos[0]?.state === 'ready' && cropAction(editablePhotos[0]),
    editing({ label: t.editDate, icon: CalendarClock, run: editDate }),
    editing({ label: t.editTags, icon: Tag, key: 't', run: inDialog(() => import('../editing/TagsDialog.svelte')) }),
    needing(isMine, media, {
      label: t.giveStars,
      icon: Star,
      run: inDialog(() => import('../editing/StarsDialog.svelte')),
    }),
    editing({ label: t.editPlace, icon: MapPin, run: inDialog(() => import('../editing/PlaceDialog.svelte')) }),
    editing({ label: t.revert, icon: History, run: inDialog(() => import('../editing/RevertDialog.svelte')) }),
  ];
}

/** Each action is offered if the user may do it to any of the media. `archived` says that they are in the archive. */
export function mediaActions(
  media: MediumSummary[],
  where: 'selection' | 'viewer',
  { archived = false } = {},
): Actions {
  const own = media.filter(isMine);
  const owning = (action: Limited) => needing(isMine, media, action);
  return [
    needing(mayEdit, media, {
      label: t.shareByLink,
      icon: Share2,
      pinned: true,
      run: async (allowed) => (await withMessages(import('../share/selection'))).shareSelection(allowed),
    }),
    favouriteAction(media),
    needing(mayAddToAlbum, media, {
      label: t.addToAlbum,
      icon: ImagePlus,
      key: 'a',
      pinned: where === 'selection' || 'wide',
      run: inDialog(() => import('../albums/AddToAlbumDialog.svelte')),
    }),
    own.length < media.length && {
      label: t.saveToLibrary,
      icon: CopyPlus,
      // It takes the place of the trash, where there is none.
      pinned: !own.length || 'wide',
      run: async () => (await withMessages(import('../partners/saving'))).saveToLibrary(media),
    },
    where === 'selection' && {
      label: t.download,
      icon: Download,
      key: 'd',
      pinned: 'wide',
      run: () => download(media),
    },
    owning({
      label: t.trash,
      icon: Trash2,
      key: 'Delete',
      removes: true,
      pinned: true,
      run: (mine) => putInto(trashed, mine, t.trashed),
    }),
    ...editingActions(media, where),
    owning(archiveAction(archived)),
    own.length > 1 && owning({ label: t.stack, icon: Layers, run: stack }),
    where === 'selection' && own.some(isStack) && owning({ label: t.unstack, icon: Ungroup, run: unstack }),
  ];
}
