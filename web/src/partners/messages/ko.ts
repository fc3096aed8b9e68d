import type en from './en';

const number = (count: number) => count.toLocaleString('ko');

export default {
  intro:
    '함께 사는 사람과 라이브러리를 공유하세요. 상대의 타임라인, 검색, 지도, 인물에 내 사진도 함께 나오고, 새 사진도 저절로 나타납니다.',
  share: '내 라이브러리 공유',
  shareWith: (name) => `${name} 님과 내 라이브러리 공유`,
  email: '이메일',
  emailHint: '이 서버에 계정이 있어야 하며, 수락하기 전에는 아무것도 볼 수 없습니다.',
  extent: '공유 범위',
  extents: { all: '라이브러리 전체', fromDate: '특정 날짜부터 찍은 것' },
  extentHint: '촬영 장소와 인물도 함께 공유됩니다. 보관함과 휴지통은 공유되지 않습니다.',
  firstDay: '시작 날짜',
  allowEditing: '편집 허용',
  allowEditingHint:
    '설명, 날짜, 장소, 태그, 자르기를 바꾸고, 잘라 낸 부분을 보고, 자기 앨범과 링크로 내 사진을 다른 사람에게 보여 줄 수 있습니다. 삭제는 할 수 없습니다.',
  changeHint: '상대의 앨범과 링크에도 바로 적용됩니다.',
  offer: '제안 보내기',

  received: (name) => `${name} 님의 라이브러리를 보고 있습니다`,
  offered: (name) => `${name} 님이 라이브러리 공유를 제안했습니다`,
  notReceived: (name) => `${name} 님의 라이브러리는 볼 수 없습니다`,
  onlyTheyOffer: '상대가 제안해야 볼 수 있습니다',
  yoursStays: '수락해도 내 라이브러리는 공유되지 않습니다',
  given: (name) => `${name} 님이 내 라이브러리를 보고 있습니다`,
  waiting: (name) => `${name} 님이 아직 내 제안을 수락하지 않았습니다`,
  notGiven: (name) => `${name} 님은 내 라이브러리를 볼 수 없습니다`,
  whole: '전체',
  from: (day) => `${day}부터`,
  toView: '보기만 가능',
  toEdit: '편집 가능',
  accept: '수락',
  accepted: (name) => `이제 타임라인에 ${name} 님의 사진도 나옵니다`,
  decline: '거절',
  withdraw: '제안 취소',
  change: '변경',
  shareBack: '나도 공유',

  end: { given: '공유 중지', received: '그만 보기', both: '파트너 해제' },
  endTitle: {
    given: (name) => `${name} 님과의 내 라이브러리 공유를 중지할까요?`,
    received: (name) => `${name} 님의 라이브러리를 그만 볼까요?`,
    both: (name) => `${name} 님과 파트너를 해제할까요?`,
  },
  endText: '바로 적용되며, 각자의 사진은 삭제되지 않습니다. 다시 시작하려면 새로 제안해야 합니다.',
  ends: {
    theyLose: (name) => `${name} 님의 타임라인, 검색, 앨범, 링크에서 내 사진이 사라집니다.`,
    theyKeep: (name) => `${name} 님이 저장한 사본과, 내 사진을 편집한 내용은 그대로 남습니다.`,
    youLose: (name) => `내 타임라인, 검색, 즐겨찾기, 앨범, 링크에서 ${name} 님의 사진이 사라집니다.`,
    youKeep: '내 라이브러리에 저장한 사진은 남습니다. 더 간직할 사진이 있으면 먼저 저장하세요.',
    youStillSee: (name) => `${name} 님의 라이브러리는 계속 볼 수 있습니다.`,
    theyStillSee: (name) => `${name} 님은 내 라이브러리를 계속 볼 수 있습니다.`,
    albumsStay: '두 사람이 함께 멤버인 앨범은 계속 공유됩니다.',
  },

  meaning: '공유하면 어떻게 되나요',
  meaningText: '상대도 공유하기 전까지는 한 방향이며, 누구든 언제나 끝낼 수 있습니다.',
  sharedHeading: '파트너에게 공유되는 것',
  shared: [
    '내 사진과 동영상, 그리고 그 설명, 태그, 장소, 인물의 이름.',
    '원본. 내려받거나 자기 라이브러리에 저장할 수 있고, 그 사본은 계속 상대의 것입니다.',
    '내 사진을 자기 앨범에 담는 것. 편집을 허용한 경우에만 다른 사람에게도 보입니다.',
  ],
  privateHeading: '공유되지 않는 것',
  private: [
    '내 보관함과 휴지통.',
    '내 앨범, 즐겨찾기, 별점, 저장한 검색.',
    '다른 사람이 나에게 공유한 라이브러리.',
    '내 사진을 삭제하거나 내 저장 공간을 쓸 권한.',
  ],

  saving: (at, count) =>
    count > 1
      ? `${number(count)}개 중 ${number(at)}번째를 저장하는 중입니다. 이 페이지를 열어 두세요.`
      : '저장하는 중…',
  saved: (count) => `${number(count)}개를 내 라이브러리에 저장했습니다`,
  reduced: (count) => `${number(count)}개는 원본에 촬영 위치가 들어 있어 작은 사본으로 저장했습니다`,
  hadAlready: (count) => `${number(count)}개는 이미 내 라이브러리에 있습니다`,
  notSaved: (count) => `${number(count)}개는 저장하지 못했습니다`,

  showInTimeline: '내 타임라인에 표시',
  showInTimelineHint: '검색에도 나옵니다. 내 저장 공간은 쓰지 않습니다.',
  showContributionsHint: '다른 멤버가 추가한 사진을 표시합니다. 내 저장 공간은 쓰지 않습니다.',
  insideHaveOwnSwitch: '안에 있는 앨범은 각각 따로 켭니다.',
  partnersInAlbum:
    '파트너의 사진은 내 앨범에만 담을 수 있고, 그 파트너가 편집을 허용한 경우에만 다른 사람에게 보입니다.',
} satisfies typeof en;
