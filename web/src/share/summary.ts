import type { Album, Link } from '../api/client';
import { formatBytes, formatInstant, joinFacts } from '../i18n/format';
import { t as reactions } from '../reactions/messages';
import { t } from './messages';

/** Who else has an album, in a few words; empty for a private one. */
export function sharingOf({ role, ownerName, memberCount, linkCount }: Album): string {
  if (role !== 'owner') return t.sharedBy(ownerName);
  return joinFacts([memberCount && t.members(memberCount), linkCount && t.links(linkCount)]);
}

export const hasExpired = ({ expiresAt }: Link) => !!expiresAt && Date.parse(expiresAt) < Date.now();

/** What a link allows, in a few words. */
export const factsOf = (link: Link) =>
  joinFacts([
    link.expiresAt && (hasExpired(link) ? t.expired : t.until(formatInstant(link.expiresAt))),
    link.hasPassword && t.password,
    !link.allowDownloads && t.noDownloads,
    link.allowReactions && reactions.allowed,
    link.showPositions ? t.positionsShown : t.positionsHidden,
    link.uploadCapBytes && t.uploaded(formatBytes(link.uploadedBytes), formatBytes(link.uploadCapBytes)),
  ]);
