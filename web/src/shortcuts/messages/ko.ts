import type en from './en';

export default {
  title: '키보드 단축키',
  move: '이동',
  open: '열기',
  selectOrPause: '선택 또는 일시정지',
  seek: '동영상 건너뛰기',
  selectRange: '범위 선택',
  zoom: '확대·축소',
  info: '정보',
  slideshow: '슬라이드쇼',
} satisfies typeof en;
