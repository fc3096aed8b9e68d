import type en from './en';

const number = (count: number) => count.toLocaleString('ko');

export default {
  uploads: '업로드',
  preparing: '파일을 읽는 중',
  uploading: '업로드 중',
  checkingAll: '서버에서 파일을 확인하는 중',
  paused: '일시정지됨',
  offline: '네트워크 연결을 기다리는 중',
  serverNotReady: '서버를 기다리는 중',
  needsLogin: '로그인하면 이어서 올립니다',
  needsPassword: '비밀번호를 입력하면 이어서 올립니다',
  finished: '업로드 완료',
  nothingUploaded: '추가된 파일이 없습니다',
  notAllUploaded: '일부 파일을 올리지 못했습니다',
  needAttention: '확인이 필요한 파일이 있습니다',
  pause: '일시정지',
  resume: '계속',
  stop: '업로드 중단',
  stopTitle: '업로드를 중단할까요?',
  stopText: '이미 올라간 파일은 보관되고, 나머지는 올리지 않습니다.',
  stopCheckingText: '파일은 모두 올라가 보관되지만, 손상된 파일이 있어도 알려 드릴 수 없습니다.',
  files: '파일 목록',
  totalProgress: '전체 진행률',
  reading: '읽는 중',
  checking: '확인 중',
  waiting: '대기 중',
  filesDone: (done, total) => `${number(total)}개 중 ${number(done)}개`,
  added: (count) => `${number(count)}개 추가`,
  restored: (count) => `${number(count)}개 휴지통에서 복원`,
  skipped: (count) => `중복 ${number(count)}개 건너뜀`,
  leftOut: (count) => `${number(count)}개 제외`,
  unusable: (count) => `${number(count)}개 표시 불가`,
  outside: (count) => `${number(count)}개 앨범에 없음`,
  missed: (count) => `${number(count)}개 실패`,
  retry: (count) => `${number(count)}개 다시 시도`,
  names: (names, count) => names.join(', ') + (count > names.length ? ` 외 ${number(count - names.length)}개` : ''),

  unfinished: '끝나지 않은 업로드가 있습니다',
  unfinishedFor: (count, album) => `${album ? `“${album}”에 올릴 ` : ''}파일 ${number(count)}개`,
  unfinishedText:
    '다른 탭이나 기기에서 올리는 중이 아니라면 같은 파일이나 폴더를 다시 선택하세요. 중단된 곳부터 이어서 올립니다.',
  holding: (size) => `저장 공간 ${size}만큼 차지하고 있습니다.`,
  chooseAgain: '파일 선택',
  chooseFolder: '폴더 선택',
  discard: '버리기',
  storageHeld: '공간이 부족합니다. 아래의 끝나지 않은 업로드를 버리면 차지하던 공간이 비워집니다.',

  wasInTrash: '휴지통에 있던 파일을 복원했습니다.',
  wentOnTo: (album) => `원래 올리려던 “${album}” 앨범에 넣었습니다.`,
  joinedAlbum: '이미 라이브러리에 있던 파일을 앨범에도 넣었습니다.',
  isArchived: '보관함에 있어서 사진 목록에는 보이지 않습니다.',
  trashedMeanwhile: '그사이 휴지통으로 옮겨졌습니다.',
  appleEdits: '사진이 아니라 Apple의 편집 기록입니다. 편집 내용을 남기려면 편집한 사진을 내보내세요.',
  sidecar: '사진을 설명하는 파일입니다. albumen 명령을 쓰면 이 내용을 사진과 함께 올릴 수 있습니다.',
  storedAsItIs: '받은 그대로 저장했지만, 원본을 지우지 마세요.',
  notInAlbum: (album) =>
    `라이브러리에는 있지만 “${album}”에는 없습니다. 앨범이 삭제되었거나 추가할 권한이 없어졌을 수 있습니다.`,
  notInLinkedAlbum: '앨범에 없습니다. 업로드가 꺼졌거나 소유자가 앨범에서 뺐습니다.',
  uploadsTurnedOff: '이 앨범의 업로드가 꺼졌습니다. 링크를 보낸 사람에게 알려 주세요.',
  linkEnded: '링크가 종료되었습니다. 보낸 사람에게 새 링크를 요청하세요.',
  unconfirmed: '파일은 보냈지만 서버의 확인을 받지 못했습니다.',
  garbled: '계속 손상된 채 도착해서 저장하지 못했습니다. 파일이 있는 카드나 드라이브를 확인하세요.',
  goneMeanwhile: '서버에 더 이상 없습니다.',
  unreadable: '이 기기에서 파일을 읽을 수 없습니다. 카드나 드라이브가 빠졌거나, 파일이 옮겨졌거나 바뀐 것 같습니다.',
  unreadableFolder: '이 기기에서 폴더를 다 읽을 수 없어 아무것도 올리지 않았습니다.',
  notStored: '서버 저장소에 파일을 저장하지 못했습니다.',
  storeUnreachable: '파일을 보내는 동안 연결이 계속 끊겼습니다.',

  originals: {
    ios: {
      title: '사진 보관함은 원본을 주지 않습니다',
      fault:
        '“사진 보관함”에서 고르면 iOS가 HEIC와 RAW를 JPEG로 바꾸고, 동영상을 줄일 수 있으며, Live Photo의 움직임을 뺍니다.',
      remedy:
        '원본을 올리려면 사진 앱에서 선택한 뒤 공유에서 “수정되지 않은 원본 내보내기”로 파일 앱에 저장하세요. 그런 다음 여기서 “파일 선택”으로 고르세요.',
    },
    android: {
      title: 'Android가 위치 정보를 지울 수 있습니다',
      fault: 'Android는 사진을 브라우저에 넘기기 전에 촬영 위치를 지울 수 있습니다.',
      remedy:
        '일부 휴대전화에서는 “파일”이나 “찾아보기”로 고르면 위치가 남습니다. 원본을 확실히 올리려면 케이블로 컴퓨터에 복사한 뒤 컴퓨터에서 올리세요.',
    },
    enough: '다시 보지 않기',
    goOn: '계속',
  },
} satisfies typeof en;
