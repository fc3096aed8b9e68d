import type { Reaction, ReactionLink } from '../api/client';
import { formatInstant } from '../i18n/format';
import type { Channel } from './channel';
import { t } from './messages';

const nameOf = ({ label, createdAt }: ReactionLink) =>
  label ? t.linkCalled(label) : t.linkMade(formatInstant(createdAt));

/** Tells the owner and the members that a link's visitors see a comment too. */
export function whereSaid({ role }: Channel, { onLink, link, authorRole }: Reaction): string | undefined {
  if (role === 'visitor' || !onLink) return undefined;
  const name = link ? nameOf(link) : t.aLink;
  return authorRole === 'visitor' ? t.through(name) : t.repliedTo(name);
}

/** Who will read what is being written. */
export function whoReads({ role }: Channel, replyTo?: ReactionLink): string {
  if (role === 'visitor') return t.readByLink;
  return replyTo ? t.readByVisitors(nameOf(replyTo)) : t.readByMembers;
}
