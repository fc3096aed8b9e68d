import { formatNumber } from '../../i18n/format';
import type en from './en';

function media(count: number, videos: number) {
  if (!videos) return `사진 ${formatNumber(count)}장을`;
  return `${videos === count ? '동영상' : '사진과 동영상'} ${formatNumber(count)}개를`;
}

export default {
  title: '새 소식',
  nothing: '새 소식이 없습니다',
  nothingText: '받은 초대와, 최근 30일 동안 다른 사람이 공유 앨범에 올리거나 남긴 것이 여기에 표시됩니다.',
  unread: '안 읽음',
  guests: '방문자',
  visitor: (name: string) => `${name}(방문자)`,
  albumInvitation: (who: string, album: string) => `${who} 님이 ‘${album}’ 앨범에 초대했습니다`,
  partnerInvitation: (who: string) => `${who} 님이 라이브러리를 공유하고 싶어 합니다`,
  added: (who: string, album: string, count: number, videos: number) =>
    `${who} 님이 ‘${album}’ 앨범에 ${media(count, videos)} 추가했습니다`,
  comment: (who: string, album: string, count: number) =>
    `${who} 님이 ‘${album}’ 앨범에 댓글 ${formatNumber(count)}개를 남겼습니다`,
  heart: (who: string, album: string, count: number) =>
    `${who} 님이 ‘${album}’ 앨범에 하트 ${formatNumber(count)}개를 남겼습니다`,
} satisfies typeof en;
