import { formatNumber, plural } from '../../i18n/format';

const some = (count: number, one: string) => (count === 1 ? `a ${one}` : plural(count, one));

function media(count: number, videos: number) {
  if (!videos) return some(count, 'photo');
  return videos === count ? some(count, 'video') : `${formatNumber(count)} photos and videos`;
}

export default {
  title: 'What’s new',
  nothing: 'Nothing new',
  nothingText: 'Invitations appear here, and what others have added or said in shared albums in the last 30 days.',
  unread: 'New',
  guests: 'Guests',
  visitor: (name: string) => `${name} (visitor)`,
  albumInvitation: (who: string, album: string) => `${who} invited you to “${album}”`,
  partnerInvitation: (who: string) => `${who} wants to share their library with you`,
  added: (who: string, album: string, count: number, videos: number) =>
    `${who} added ${media(count, videos)} to “${album}”`,
  comment: (who: string, album: string, count: number) => `${who} wrote ${some(count, 'comment')} in “${album}”`,
  heart: (who: string, album: string, count: number) => `${who} gave ${some(count, 'heart')} in “${album}”`,
};
