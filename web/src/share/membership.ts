import { change, session } from '../account/session.svelte';
import { albums } from '../albums/albums.svelte';
import {
  acceptAlbumInvitation,
  declineAlbumInvitation,
  getMember,
  handOverAlbum,
  listLinks,
  listMembers,
  problemOf,
  removeMember,
  type Album,
  type Member,
} from '../api/client';
import { hasReactions } from '../reactions/hasReactions';
import { t as reactions } from '../reactions/messages';
import { router } from '../shell/router.svelte';
import { confirm } from '../ui/dialogs.svelte';
import { t } from './messages';

/** Repeats a change that lost to someone else's. It is for those that mean the same whoever else is in the album. */
export async function insist<Result>(work: () => Promise<Result>, tries = 4): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (tries === 1 || problemOf(error)?.code !== 'album_changed') throw error;
    return insist(work, tries - 1);
  }
}

export async function accept(albumId: string) {
  await change(insist(() => acceptAlbumInvitation(albumId)));
}

/** An invitation that is gone already needs no answer. */
export async function decline(albumId: string) {
  try {
    await change(insist(() => declineAlbumInvitation(albumId)));
  } catch (error) {
    if (problemOf(error)?.code !== 'not_found') throw error;
  }
}

export const leave = ({ id, title }: Album) =>
  confirm(async () => {
    const { userId, mediaCount } = await getMember(id, session.user.id);
    return {
      title: t.leaveTitle(title),
      text: t.leaveText,
      list: [mediaCount > 0 && t.yoursLeave(mediaCount), (await hasReactions(id)) && reactions.yoursStay],
      action: t.leave,
      danger: true,
      run: () => change(insist(() => removeMember(id, userId)).then(() => router.go('/albums', { replace: true }))),
    };
  });

/** It counts only once: someone who keeps adding photos must not be able to put their removal off. */
export async function remove(albumId: string, userId: string) {
  const { name, mediaCount } = await getMember(albumId, userId);
  await confirm({
    title: t.removeTitle(name),
    text: t.removeText,
    list: [mediaCount > 0 && t.theirsLeave(mediaCount)],
    action: t.remove,
    danger: true,
    run: () => change(insist(() => removeMember(albumId, userId))),
  });
}

export const handOver = (albumId: string, { userId, name }: Member) =>
  confirm(async () => {
    const [{ items: members, version }, { items: links }, { mediaCount }] = await Promise.all([
      listMembers(albumId),
      listLinks(albumId),
      getMember(albumId, session.user.id),
      albums.reload(),
    ]);
    const invited = members.filter((member) => member.invited).length;
    const inner = albums.childrenOf(albumId).length;
    return {
      title: t.handOverTitle(name),
      text: t.handOverText,
      list: [
        mediaCount > 0 && t.yoursStay(mediaCount),
        inner > 0 && t.innerStay(inner),
        albums.byId.get(albumId)?.above && t.aboveLose,
        links.length > 0 && t.linksPass(links.length),
        links.some((link) => link.uploadsUnderWay) && t.uploadsEnd,
        invited > 0 && t.invitationsEnd(invited),
      ],
      action: t.handOver,
      run: () => change(handOverAlbum(albumId, { userId, version })),
    };
  });
