import type { Departure, Losses } from '../api/client';
import { formatBytes } from '../i18n/format';
import { t } from './messages';

/** All that goes with an account, a line for each kind. An admin isn't told which albums pass on. */
export function linesOf(losses: Losses & Partial<Departure>) {
  const { media, bytes, albumsDeleted, albumsPassedOn, bequests, members, links, partners, contributions } = losses;
  const passedOn = bequests?.map(({ title, heirName }) => t.goes.bequest(title, heirName));
  return [
    media ? t.goes.media(media, formatBytes(bytes)) : t.goes.noMedia,
    albumsDeleted > 0 && t.goes.albums(albumsDeleted),
    members > 0 && t.goes.members(members),
    links > 0 && t.goes.links(links),
    partners > 0 && t.goes.partners(partners),
    ...(passedOn ?? [albumsPassedOn > 0 && t.goes.passedOn(albumsPassedOn)]),
    contributions > 0 && t.goes.contributions(contributions),
  ];
}
