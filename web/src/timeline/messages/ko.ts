import type en from './en';

export default {
  today: '오늘',
  yesterday: '어제',
  favourite: '즐겨찾기',
  processing: '준비 중…',
  jumpToMonth: '월별로 이동',
  select: (name) => `${name} 선택`,
  selectDay: '이 날짜 모두 선택',
  selection: '선택한 항목',
  selected: (count) => `${count.toLocaleString('ko')}개 선택됨`,
  selectedFiles: (count) => `파일 ${count.toLocaleString('ko')}개`,
  stackOf: (count) => `${count.toLocaleString('ko')}개 묶음`,
  selectAll: '모두 선택',
  allBut: (count) => (count ? `${count.toLocaleString('ko')}개 빼고 모두` : '모두 선택됨'),
  notForAll: '선택한 항목 전체에는 적용할 수 없습니다. 다른 사람의 사진이 섞여 있을 수 있습니다.',
  clearSelection: '선택 해제',
} satisfies typeof en;
