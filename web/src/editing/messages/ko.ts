import { formatNumber } from '../../i18n/format';
import type en from './en';

const items = (count: number) => `${formatNumber(count)}개 항목`;

export default {
  addTag: '태그 추가',
  addTagHint: '태그마다 엔터 키를 누르세요. 상위 태그는 “장소 > 프랑스 > 파리”처럼 앞에 적습니다.',
  suggestions: '추천',
  removeTag: (tag) => `${tag} 삭제`,
  onSome: (count, total) => `${formatNumber(total)}개 중 ${formatNumber(count)}개`,
  moreTags: (count) => `태그가 ${formatNumber(count)}개 더 있습니다. 입력해서 찾아보세요.`,
  tagsChanged: (count) => `${items(count)}의 태그를 바꿨습니다`,

  stars: (count) => (count ? `별 ${count}개` : '별점 없음'),
  starsChanged: (count) => `${items(count)}의 별점을 바꿨습니다`,

  town: '도시 이름 또는 좌표',
  townHint: '“서울”이나 “37.566, 126.978”처럼 입력하거나 지도를 누르세요.',
  noTown: '그런 이름의 도시를 찾지 못했습니다.',
  map: '장소를 고를 지도',
  choosePlace: '도시를 고르거나 지도를 눌러 주세요.',
  removePlace: '장소 지우기',
  placeChanged: (count) => `${items(count)}의 장소를 바꿨습니다`,
  placeRemoved: (count) => `${items(count)}의 장소를 지웠습니다`,

  revertText: '여기서 바꾼 내용 대신 각 사진의 XMP 사이드카나 원본에 적힌 내용을 씁니다.',
  fields: {
    caption: '설명',
    title: '제목',
    tags: '태그',
    rating: '별점',
    label: '레이블',
    position: '장소',
    taken: '날짜와 시간',
  },
  chooseField: '항목을 하나 이상 골라 주세요.',
  revert: '되돌리기',
  reverted: (count) => `${items(count)}을 파일에 적힌 대로 되돌립니다`,
  nothingChanged: '바꿀 내용이 없습니다',
} satisfies typeof en;
