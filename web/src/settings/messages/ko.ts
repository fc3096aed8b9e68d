import { formatNumber } from '../../i18n/format';
import type en from './en';

export default {
  logOut: '로그아웃',
  profile: '프로필',
  profileSaved: '프로필을 저장했습니다',
  timeZone: '시간대',
  timeZoneHint: '촬영지의 시간 정보가 없는 파일에 적용됩니다.',
  appearance: '화면',
  onThisDevice: '이 기기에만 적용됩니다.',
  language: '언어',
  theme: '테마',
  themes: { system: '자동', light: '밝게', dark: '어둡게' },
  storageText: '휴지통을 포함한 원본 용량만 계산하며, 미리보기는 제외됩니다.',
  free: (size) => `${size} 남음`,
  reserved: (size) => `진행 중인 업로드에 ${size} 예약됨`,
  passwordText: '비밀번호를 바꾸면 다른 기기에서는 로그아웃됩니다.',
  currentPassword: '현재 비밀번호',
  changePassword: '비밀번호 변경',
  passwordChanged: '비밀번호를 변경했습니다',
  leaving: '탈퇴',
  deleteAccount: '계정 삭제',
  deleteTitle: '계정을 삭제할까요?',
  deleteText: '계정과 함께 모든 사진, 동영상, 앨범이 삭제되며 되돌릴 수 없습니다.',
  forGood: '되돌릴 수 없습니다. 계정과 함께 다음 항목이 사라집니다.',
  goes: {
    media: (count, size) => `사진과 동영상 ${formatNumber(count)}개(${size}). 보관함과 휴지통도 포함됩니다.`,
    noMedia: '사진이나 동영상은 없습니다.',
    albums: (count) => `앨범 ${formatNumber(count)}개.`,
    members: (count) =>
      `멤버 ${formatNumber(count)}명이 공유 앨범을 볼 수 없게 됩니다. 멤버가 올린 사진은 각자의 계정에 남습니다.`,
    links: (count) => `공유 링크 ${formatNumber(count)}개를 쓸 수 없게 됩니다.`,
    bequest: (title, heir) => `‘${title}’ 앨범은 내 사진과 동영상이 빠진 채 ${heir} 님에게 넘어갑니다.`,
    passedOn: (count) => `공유 앨범 ${formatNumber(count)}개는 이 계정의 사진과 동영상이 빠진 채 멤버에게 넘어갑니다.`,
    contributions: (count) => `다른 사람의 앨범 ${formatNumber(count)}개에서 이 계정의 사진과 동영상이 빠집니다.`,
  },
  deleteEverything: '모두 삭제',
} satisfies typeof en;
