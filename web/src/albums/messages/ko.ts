import type en from './en';

const seenBy = (people: (string | 0)[], linked: boolean) =>
  `볼 수 있는 사람: ${[...people, linked && '링크가 있는 누구나'].filter(Boolean).join(', ')}`;

export default {
  albums: (count) => `앨범 ${count.toLocaleString('ko')}개`,
  noAlbums: '아직 앨범이 없습니다',
  noAlbumsText: '여행, 연도, 사람별로 사진을 모아 보세요. 앨범 안에 앨범을 넣을 수도 있습니다.',
  emptyAlbum: '앨범이 비어 있습니다',
  emptyAlbumText: '파일을 올리거나, 타임라인에서 사진을 선택해 추가해 보세요.',
  pickFromPhotos: '타임라인 보기',
  newAlbum: '새 앨범',
  newAlbumInside: '하위 앨범 만들기',
  editAlbum: '앨범 수정',
  create: '만들기',
  title: '제목',
  description: '설명',
  inside: '상위 앨범',
  noParent: '없음',
  insideHint: '그 앨범은 하위 앨범을 빼고 공유 중이어서, 안에 넣어도 이 앨범은 공유되지 않습니다.',
  sharesWhatIsInside: (title) =>
    `‘${title}’ 앨범은 하위 앨범까지 공유 중이어서, 그 멤버나 방문자가 이 앨범도 보게 됩니다.`,
  leavesShared: '지금의 상위 앨범을 통해서만 보던 사람은 이 앨범을 볼 수 없게 됩니다.',
  moveSharesTitle: (title) => `‘${title}’ 앨범을 옮겨서 공유할까요?`,
  becomeShared: (albums, items) =>
    `앨범 ${albums.toLocaleString('ko')}개, 항목 ${items.toLocaleString('ko')}개가 공유됩니다.`,
  moveAndShare: '옮기고 공유',
  titleTaken: (title) => `같은 위치에 ‘${title}’ 앨범이 이미 있습니다. 다른 제목을 입력해 주세요.`,
  yours: '내 앨범',
  theirs: (owner) => `${owner} 님의 앨범`,
  onlyYou: '나만 볼 수 있음',
  seenBy: (members, linked) => seenBy([members && `멤버 ${members}명`], linked),
  seenWith: (owner, others, linked) => seenBy([`${owner} 님`, others && `다른 멤버 ${others}명`], linked),
  sortBy: { newest: '최신순으로 보기', oldest: '오래된 순으로 보기' },
  putInOrder: '순서 바꾸기',
  orderTitle: (title) => `‘${title}’ 순서`,
  orderByTouch: '사진을 길게 누른 뒤 원하는 자리로 끌어 주세요. 여러 장을 옮기려면 먼저 눌러서 선택하세요.',
  orderByMouse: '사진을 원하는 자리로 끌어 주세요. 여러 장을 옮기려면 먼저 클릭해서 선택하세요.',
  orderByKeys:
    '키보드로는 Shift와 ←, →, Home, End로 옮깁니다. Space로 선택하고 Enter를 누르면 그 사진 앞으로 옮겨집니다.',
  toStart: '맨 앞으로',
  toEnd: '맨 뒤로',
  moved: '옮겼습니다',
  movedTo: (place, count) => `${count}개 중 ${place}번째로 옮겼습니다`,
  tooManyToMove: (most) => `한 번에 ${most}개까지 옮길 수 있습니다.`,
  done: '완료',
  zipHolds: (count, folders) =>
    `ZIP에 항목 ${count.toLocaleString('ko')}개가 ${folders ? '앨범별 폴더로 ' : ''}담깁니다.`,
  downloadAlbum: '앨범 다운로드',
  deleteAlbum: '앨범 삭제',
  deleteTitle: (title) => `‘${title}’ 앨범을 삭제할까요?`,
  deleteText: '되돌릴 수 없습니다. 내 사진과 동영상은 그대로 남습니다.',
  membersLose: (count) =>
    `멤버 ${count}명이 앨범을 볼 수 없게 됩니다. 멤버가 추가한 항목은 각자에게만 남고 나는 볼 수 없게 됩니다.`,
  linksEnd: (count) => `링크 ${count}개가 더 이상 열리지 않습니다.`,
  descriptionGoes: '앨범 설명이 삭제됩니다.',
  innerMoveUp: (count) => `하위 앨범 ${count.toLocaleString('ko')}개는 한 단계 위로 옮겨집니다.`,
  useAsCover: '앨범 표지로 사용',
  coverChanged: '앨범 표지를 바꿨습니다',
  removeFromAlbum: '앨범에서 빼기',
  removed: {
    done: (count) => `항목 ${count.toLocaleString('ko')}개를 앨범에서 뺐습니다`,
    already: (count) => `항목 ${count.toLocaleString('ko')}개는 이미 앨범에 없습니다`,
  },
  findOrCreate: '앨범 검색 또는 새 앨범 이름 입력',
  createNamed: (title) => `‘${title}’ 앨범 만들기`,
  chooseFromList: '누가 볼 수 있는지 확인하고 목록에서 앨범을 선택해 주세요.',
  audienceChanged: '앨범을 볼 수 있는 사람이 방금 바뀌어 추가하지 않았습니다. 확인하고 다시 선택해 주세요.',
  added: (title) => ({
    done: (count) => `‘${title}’ 앨범에 항목 ${count.toLocaleString('ko')}개를 추가했습니다`,
    already: (count) => `항목 ${count.toLocaleString('ko')}개는 이미 ‘${title}’ 앨범에 있습니다`,
  }),
} satisfies typeof en;
