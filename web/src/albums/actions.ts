import {
  ArrowDownUp,
  Download,
  FolderPlus,
  ImageMinus,
  LogOut,
  Move,
  Pencil,
  Play,
  Share2,
  Star,
  Trash2,
  Users,
} from 'lucide';
import { change } from '../account/session.svelte';
import { deleteAlbum, getAlbum, updateAlbum, type Album, type MediumSummary } from '../api/client';
import { saveArchive } from '../library/archive';
import { isMine } from '../library/rights';
import { inAlbum, not, putInto } from '../library/undoable';
import { hasReactions } from '../reactions/hasReactions';
import { t as reactions } from '../reactions/messages';
import { insideOf, ownMembers } from '../share/inside';
import { leave } from '../share/membership';
import { t as share } from '../share/messages';
import { router } from '../shell/router.svelte';
import { startSlideshow } from '../slideshow/address';
import type { Actions } from '../ui/action';
import { confirm, openDialog, type Question } from '../ui/dialogs.svelte';
import { toast } from '../ui/toasts.svelte';
import { t as viewer } from '../viewer/messages';
import { albums } from './albums.svelte';
import { t } from './messages';

/** Asks for a title, and opens the new album. */
export async function newAlbum(parentId?: string) {
  const album = await openDialog(import('./AlbumDialog.svelte'), { parentId });
  if (album) router.go(`/albums/${album.id}`);
}

async function askToDelete(albumId: string): Promise<Question> {
  const [album, all, talkedAbout] = await Promise.all([getAlbum(albumId), albums.read(), hasReactions(albumId)]);
  const inner = all.filter(({ parentId }) => parentId === albumId).length;
  const links = album.linkCount - (album.above?.links ?? 0);
  const outerPage = album.parentId ? `/albums/${album.parentId}` : '/albums';
  return {
    title: t.deleteTitle(album.title),
    text: t.deleteText,
    list: [
      ownMembers(album) > 0 && t.membersLose(ownMembers(album)),
      links > 0 && t.linksEnd(links),
      !!album.description && t.descriptionGoes,
      talkedAbout && reactions.allGo,
      inner > 0 && t.innerMoveUp(inner),
    ],
    action: t.deleteAlbum,
    danger: true,
    run: () => change(deleteAlbum(albumId).then(() => router.go(outerPage, { replace: true }))),
  };
}

/** An album that had an order of its own gets that back. */
async function putInOrder({ id, sort }: Album) {
  if (sort !== 'manual') await change(updateAlbum(id, { sort: 'manual' }));
  router.go(`/albums/${id}/order`);
}

const download = (album: Album) =>
  insideOf(album.id).count
    ? openDialog(import('./DownloadAlbumDialog.svelte'), { album })
    : saveArchive({ albumId: album.id });

/** The title bar's actions on an album's page. */
export function albumActions(album: Album): Actions {
  const owned = album.role === 'owner';
  const otherSorts = (['newest', 'oldest'] as const).filter((sort) => owned && sort !== album.sort);
  return [
    {
      label: owned ? share.share : share.people,
      icon: owned ? Share2 : Users,
      pinned: true,
      run: () => openDialog(import('../share/ShareDialog.svelte'), { albumId: album.id }),
    },
    album.count > 1 && { label: viewer.slideshow, icon: Play, run: startSlideshow },
    owned && { label: t.editAlbum, icon: Pencil, run: () => openDialog(import('./AlbumDialog.svelte'), { album }) },
    owned && album.count > 1 && { label: t.putInOrder, icon: Move, run: () => putInOrder(album) },
    ...otherSorts.map((sort) => ({
      label: t.sortBy[sort],
      icon: ArrowDownUp,
      run: () => change(updateAlbum(album.id, { sort })),
    })),
    owned && { label: t.newAlbumInside, icon: FolderPlus, run: () => newAlbum(album.id) },
    album.count + insideOf(album.id).count > 0 && {
      label: t.downloadAlbum,
      icon: Download,
      run: () => download(album),
    },
    owned && { label: t.deleteAlbum, icon: Trash2, danger: true, run: () => confirm(() => askToDelete(album.id)) },
    !owned && !album.inherited && { label: share.leave, icon: LogOut, danger: true, run: () => leave(album) },
  ];
}

/** What can be done with media because they are in this album. */
export function albumMediaActions(album: Album, media: MediumSummary[]): Actions {
  const owned = album.role === 'owner';
  const mine = media.every(isMine);
  return [
    owned &&
      media.length === 1 && {
        label: t.useAsCover,
        icon: Star,
        run: () => change(updateAlbum(album.id, { coverId: media[0]?.id })).then(() => toast(t.coverChanged)),
      },
    (owned || mine) && {
      label: t.removeFromAlbum,
      icon: ImageMinus,
      removes: true,
      // Only its owner can put a medium back.
      run: () => putInto(not(inAlbum(album.id)), media, t.removed, { undoable: mine && album.role !== 'viewer' }),
    },
  ];
}
