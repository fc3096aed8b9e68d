import type en from './en';

const items = (count: number) => `항목 ${count.toLocaleString('ko')}개`;

export default {
  items,
  upload: '업로드',
  chooseFiles: '파일 선택',
  chooseFolder: '폴더 선택',
  drop: '여기에 놓아 업로드',
  uploadsStarting: '업로드를 시작하는 중…',
  uploadsHeld: '네트워크 연결을 기다리는 중입니다. 이 페이지를 열어 두면 파일을 올립니다.',
  dropText: '사진과 동영상은 물론 폴더째 올릴 수 있습니다.',
  dropInto: (album) => `‘${album}’ 앨범에 추가됩니다.`,

  noPhotos: '첫 사진을 올려 보세요',
  noPhotosText: '사진, 동영상, 폴더를 선택하거나 화면에 끌어다 놓으세요.',
  noFavourites: '아직 즐겨찾기가 없습니다',
  noFavouritesText: '하트를 누른 사진이 여기에 모입니다.',
  noArchive: '보관함이 비어 있습니다',
  noArchiveText: '보관한 사진은 타임라인에서만 숨겨지고 앨범에는 그대로 남습니다.',
  noTrash: '휴지통이 비어 있습니다',
  trashText: '휴지통에 있는 항목은 30일 뒤에 완전히 삭제됩니다.',
  onThisDay: '그해 오늘',
  noMemories: '오늘의 추억이 없습니다',
  noMemoriesText: '예전 같은 날짜에 찍은 사진이 여기에 표시됩니다.',

  favourite: '즐겨찾기에 추가',
  unfavourite: '즐겨찾기 해제',
  addToAlbum: '앨범에 추가',
  download: '다운로드',
  rotate: '회전',
  crop: '자르기 및 수평 맞추기',
  archive: '보관함으로 이동',
  archived: {
    done: (count) => `${items(count)}를 보관함으로 옮겼습니다`,
    already: (count) => `${items(count)}는 이미 보관함에 있습니다`,
  },
  unarchive: '보관 취소',
  unarchived: {
    done: (count) => `${items(count)}를 타임라인으로 되돌렸습니다`,
    already: (count) => `${items(count)}는 이미 타임라인에 있습니다`,
  },
  stack: '묶기',
  stacked: (count) => `파일 ${count.toLocaleString('ko')}개를 묶었습니다`,
  unstack: '묶음 풀기',
  unstacked: (count) => `파일 ${count.toLocaleString('ko')}개를 묶음에서 뺐습니다`,
  topChanged: '묶음의 대표 사진을 바꿨습니다',
  trash: '휴지통으로 이동',
  trashed: {
    done: (count) => `${items(count)}를 휴지통으로 옮겼습니다`,
    already: (count) => `${items(count)}는 이미 휴지통에 있습니다`,
  },
  restore: '복원',
  restored: {
    done: (count) => `${items(count)}를 복원했습니다`,
    already: (count) => `${items(count)}는 이미 복원되어 있습니다`,
  },
  emptyTrash: '휴지통 비우기',
  deleteForGood: '완전히 삭제',
  deleteTitle: (count) => `${items(count)}를 완전히 삭제할까요?`,
  deleteText: '다음 내용이 모두 삭제되며 되돌릴 수 없습니다.',
  doomed(photos, videos, size) {
    const kinds = [
      photos && `사진 ${photos.toLocaleString('ko')}장`,
      videos && `동영상 ${videos.toLocaleString('ko')}개`,
    ];
    return `${kinds.filter(Boolean).join('과 ')}의 원본 (${size})`;
  },
  filesStay: (count) =>
    `파일 ${count.toLocaleString('ko')}개는 서버의 폴더에 그대로 남고, Albumen에는 다시 표시되지 않습니다.`,
  doomedClips: (count) => `라이브 포토 ${count.toLocaleString('ko')}장의 영상`,
  doomedDetails: '설명, 키워드와 그 밖의 수정 내용',
  deleted: (count) => `${items(count)}를 완전히 삭제했습니다`,
  notInTrash: (count) => `${items(count)}는 이미 휴지통에 없습니다`,
  gone: (count) => `${items(count)}는 더 이상 없습니다`,

  editDate: '날짜 및 시간 수정',
  date: '날짜 및 시간',
  known: '아는 범위',
  precisions: { time: '날짜와 시간', day: '날짜만', month: '연월만', year: '연도만' },
  day: '날짜',
  month: '월',
  year: '연도',
  allTheSameDate: (count) => `${items(count)} 모두 같은 날짜가 됩니다.`,
  earliestDate: '가장 이른 항목의 날짜 및 시간',
  originalUntouched: '원본 파일은 바뀌지 않습니다.',
  keepSpacing: '나머지도 같은 만큼 옮기기',
  lastBecomes: (date) => `가장 늦은 항목: ${date}`,
  allTheSame: (count) => `${items(count)}가 모두 같은 날짜와 시간으로 바뀝니다.`,
  tooLate: '가장 늦은 항목이 너무 먼 미래가 됩니다. 연도를 확인해 주세요.',
  dateChanged: (count) => `${items(count)}의 날짜를 바꿨습니다`,
} satisfies typeof en;
