import type { Album } from '../api/client';
import { joinFacts } from '../i18n/format';
import { t } from './messages';

/** Who else has an album, in a few words; empty for a private one. */
export function sharingOf({ role, ownerName, memberCount, linkCount }: Album): string {
  if (role !== 'owner') return t.sharedBy(ownerName);
  return joinFacts([memberCount && t.members(memberCount), linkCount && t.links(linkCount)]);
}
