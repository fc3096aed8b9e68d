import { formatNumber } from '../../i18n/format';
import type en from './en';

const scanToCopy = '휴대폰 카메라로 이 코드를 스캔하면 아래 정보를 휴대폰에서 복사할 수 있습니다.';

export default {
  phones: '휴대폰',
  phonesText: '백업 앱이 휴대폰의 새 사진을 카메라가 저장한 그대로 자동으로 보냅니다.',
  noPhones: '아직 백업하는 휴대폰이 없습니다.',
  backUp: '휴대폰 백업하기',
  lastUpload: (when) => `마지막 업로드 ${when}`,
  nothingYet: '아직 보낸 항목 없음',
  silent: '일주일 넘게 업로드 없음',
  loggedOut: '로그아웃됨: 새 비밀번호를 만들어 주세요',
  added: (count, size) => `${formatNumber(count)}개 추가됨 (${size})`,
  duplicates: (count) => `중복 ${formatNumber(count)}개`,
  trashed: (count) => `전에 삭제한 ${formatNumber(count)}개는 휴지통에 보관됨`,
  smallFiles: (count) => `기타 파일 ${formatNumber(count)}개`,
  into: (title, audience) => `“${title}” 앨범에 추가 (${audience})`,
  albumGone: '앨범이 없어져 라이브러리에만 보냅니다',
  moreFor: (name) => `${name} 더보기`,
  edit: '수정',
  editTitle: '휴대폰 수정',
  name: '휴대폰 이름',
  nameTaken: (name) => `“${name}” 휴대폰이 이미 있습니다. 다른 이름을 쓰거나 그 휴대폰의 새 비밀번호를 만들어 주세요.`,
  album: '사진을 함께 넣을 앨범',
  noAlbum: '앨범 없음',
  albumShared: '이 휴대폰이 보내는 모든 사진을 도착하는 즉시 다른 사람도 보게 됩니다.',
  next: '계속',
  newPassword: '새 비밀번호',
  newPasswordTitle: (name) => `“${name}”의 새 비밀번호를 만들까요?`,
  newPasswordText: '새 비밀번호를 입력할 때까지 앱의 백업이 멈춥니다. 이미 보낸 사진은 다시 보내지 않습니다.',
  remove: '삭제',
  removeTitle: (name) => `“${name}” 휴대폰을 삭제할까요?`,
  removeText: '비밀번호를 더 쓸 수 없고 백업이 중단됩니다. 이미 보낸 사진은 라이브러리에 남습니다.',

  setUp: (name) => `“${name}” 설정`,
  app: '앱',
  apps: {
    nextcloud: 'Nextcloud (아이폰, 안드로이드, 무료)',
    photoSync: 'PhotoSync (아이폰, 안드로이드)',
    folderSync: 'FolderSync (안드로이드)',
    other: '다른 WebDAV 앱 또는 rclone',
  },
  steps: {
    nextcloud: [
      'Nextcloud 앱을 설치하세요. Albumen은 Nextcloud가 아니지만 이 앱으로 업로드할 수 있습니다.',
      '로그인을 누르고 QR 코드 아이콘을 누른 뒤 이 코드를 스캔하세요.',
      '앱 설정에서 카메라의 자동 업로드를 켜세요. 아이폰에서는 원본을 보내도록 먼저 고급(Advanced)에서 호환성 옵션(Most Compatible)을 끄세요.',
    ],
    photoSync: [
      scanToCopy,
      'PhotoSync 설정에서 이 정보로 WebDAV 대상을 추가하세요.',
      '그 대상으로 자동 전송을 켜세요.',
    ],
    folderSync: [
      scanToCopy,
      'FolderSync에서 이 정보로 WebDAV 계정을 추가하세요.',
      'DCIM 폴더에서 그 계정으로 가는 단방향 폴더 쌍을 만들고 일정을 정하세요.',
    ],
    other: [
      scanToCopy,
      '앱에서 이 정보로 WebDAV 서버를 추가하세요.',
      '카메라 폴더를 단방향으로 업로드하도록 설정하세요.',
    ],
  },
  qrCode: '이 휴대폰의 로그인 QR 코드',
  openNextcloud: '지금 이 휴대폰이라면 Nextcloud 앱 열기',
  address: '주소',
  username: '사용자 이름',
  password: '비밀번호',
  shownOnce: '비밀번호는 지금만 표시됩니다. 업로드와 이 휴대폰이 보낸 파일 읽기에만 쓸 수 있습니다.',
  done: '완료',

  loginTitle: '이 휴대폰의 로그인 정보',
  loginText: '백업 앱에 WebDAV 서버로 복사해 넣으세요.',
  noLogin: '이 페이지에는 로그인 정보가 없습니다. QR 코드를 다시 스캔해 주세요.',

  connectTitle: '이 앱의 백업을 허용할까요?',
  connectText: (email) =>
    `앱이 ${email} 계정에 사진을 업로드하려고 합니다. 앱은 자신이 보낸 파일만 볼 수 있습니다. 방금 본인의 앱에서 로그인을 시작한 경우에만 계속하세요.`,
  letIn: '허용',
  connected: '앱을 허용했습니다',
  connectedText: '앱으로 돌아가 설정에서 자동 업로드를 켜세요.',
  noCode: '주소가 완전하지 않습니다. 앱에서 로그인을 다시 시작해 주세요.',

  silentNotice: (name, day) => `“${name}” 휴대폰이 ${day} 이후로 백업하지 않았습니다. 백업 앱을 열어 확인해 주세요.`,
  seePhones: '휴대폰 보기',
  dismiss: '닫기',

  sharedTitle: 'Albumen으로 공유됨',
  sharedCount: (count) => `업로드할 파일 ${formatNumber(count)}개`,
  nothingShared: '기다리는 파일이 없습니다',
  nothingSharedText: '갤러리에서 사진을 공유하고 Albumen을 선택하세요.',
  notReceived: '파일을 받지 못했습니다',
  notReceivedText: '휴대폰 저장 공간이 부족할 수 있습니다. 더 적게 공유하거나 업로드를 이용해 주세요.',
  upload: '업로드',
  discard: '업로드 안 함',
} satisfies typeof en;
