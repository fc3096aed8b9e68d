import type en from './en';

export default {
  picture: '전체 사진',
  kept: '남길 부분',
  corners: { nw: '왼쪽 위 모서리', ne: '오른쪽 위 모서리', sw: '왼쪽 아래 모서리', se: '오른쪽 아래 모서리' },
  straighten: '수평 맞추기',
  flip: '좌우 뒤집기',
  shape: '비율',
  free: '자유',
  original: '원본',
  square: '정사각형',
  reset: '초기화',
  hint: '원본은 그대로 보관됩니다. 공유받은 사람에게는 자른 사진만 전달됩니다.',
  stacked: '이 묶음의 다른 파일은 공유된 곳에서도 잘리지 않습니다.',
  wholeStack: (count) => `이 묶음의 다른 파일 ${count}개에도 적용`,
  edited: '사진을 편집했습니다',
  editedFiles: (count) => `파일 ${count}개를 편집했습니다`,
  downloadTitle: '편집본과 원본 중 무엇을 받을까요?',
  downloadText: '편집한 사진은 날짜, 위치, 카메라 정보가 없는 원래 해상도의 JPEG로 받습니다.',
  downloadEdited: '편집본',
  downloadOriginal: '원본',
} satisfies typeof en;
