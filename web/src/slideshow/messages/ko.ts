import type en from './en';

export default {
  play: '재생',
  pause: '일시 정지',
  pace: (seconds) => (seconds < 60 ? `${seconds}초` : `${seconds / 60}분`),
  paceIs: (pace) => `속도: 사진마다 ${pace}`,
  shuffle: '무작위',
  loop: '반복',
  sound: '소리',
  fullScreen: '전체 화면',
  waiting: '다음 사진을 받지 못했습니다. 다시 시도하는 중…',
  empty: '아직 보여 드릴 사진이 없습니다',
  emptyText: '사진이 생기면 바로 슬라이드쇼가 시작됩니다.',
} satisfies typeof en;
