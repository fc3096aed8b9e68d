import type en from './en';

const number = (count: number) => count.toLocaleString('ko');

export default {
  intro: '휴지통으로 옮긴 항목은 휴지통을 비울 때까지 공간을 차지합니다. 원본은 절대 바뀌지 않습니다.',
  kinds: {
    duplicates: { title: '중복 사진', text: '크기, 화질 또는 형식만 다른 같은 사진' },
    screenshots: { title: '스크린샷', text: '화면을 찍은 사진' },
    largest: { title: '큰 파일', text: '공간을 가장 많이 차지하는 100개' },
    failed: { title: '처리하지 못한 파일', text: '볼 수는 없지만 내려받을 수 있습니다' },
    guessedDate: { title: '추정한 날짜', text: '파일에 찍은 날짜가 없습니다' },
    noPlace: { title: '장소 없음', text: '지도에 나오지 않습니다' },
    noAlbum: { title: '앨범 없음', text: '어느 앨범에도 들어 있지 않습니다' },
  },
  groups: (count) => `그룹 ${number(count)}개`,
  nothing: '여기에는 정리할 것이 없습니다',
  open: (name) => `${name} 열기`,
  trashNamed: (name) => `${name} 휴지통으로 이동`,

  noDuplicates: '중복 사진이 없습니다',
  stillLooking: '아직 비교 중인 사진이 있어 더 나올 수 있습니다.',
  spare: (groups, size) => `그룹 ${number(groups)}개의 남는 사본이 ${size}를 차지합니다.`,
  keepAll: (count) => `확실한 그룹 ${number(count)}개 정리`,
  keepAllTitle: (count) => `확실한 그룹 ${number(count)}개에서 가장 좋은 사본만 남길까요?`,
  keepAllText: (size) =>
    `가장 좋은 사본이 다른 사본의 앨범, 설명, 태그, 별점, 인물, 날짜와 장소를 이어받습니다. 나머지(${size})는 휴지통으로 이동합니다.`,
  copiesOf: (name) => `${name}의 사본`,
  certain: '확실함',
  uncertain: '확인 필요',
  best: '가장 좋음',
  reasons: {
    own: '손님이 아닌 내가 올린 파일',
    pixels: '화소가 가장 많음',
    motion: '움직이는 사진',
    camera: '카메라 정보가 있음',
    format: '카메라의 원래 형식',
    size: '가장 적게 압축됨',
    first: '가장 먼저 올림',
  },
  albums: (count) => `앨범 ${number(count)}개`,
  keepNamed: (name) => `${name} 남기기`,
  keepBest: '가장 좋은 사본 남기기',
  keepChosen: '고른 사본 남기기',
  keepShown: (count) => `이 ${count}개 그룹에서 고른 사진만 남기기`,
  distinct: '중복 아님',
  madeDistinct: '다시는 중복으로 표시하지 않습니다',
  apart: '다른 사진',
  madeApart: '이 사진들과 다시 묶지 않습니다',
  nextGroups: '다음 그룹',
  firstGroups: '처음으로',
  trashed: (count) => `사본 ${number(count)}개를 휴지통으로 옮겼습니다`,
  shared: (count) =>
    `합치면 공유 앨범을 보는 사람에게 더 많은 정보가 보이므로 사본 ${number(count)}개는 남겨 두었습니다`,
  outdated: (count) => `그룹 ${number(count)}개는 그사이에 바뀌었습니다`,
} satisfies typeof en;
