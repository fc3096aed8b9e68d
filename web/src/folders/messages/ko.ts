import { formatNumber } from '../../i18n/format';
import type en from './en';

const files = (count: number) => `파일 ${formatNumber(count)}개`;

export default {
  title: '연결된 폴더',
  text: '연결한 폴더의 사진이 한 사람의 보관함에 표시됩니다. 복사하지 않고 저장 용량도 쓰지 않으며, Albumen은 그 안의 어떤 것도 바꾸거나 지우지 않습니다.',
  none: '연결된 폴더가 없습니다.',
  noRoots: '폴더를 연결하려면 서버의 ALBUMEN_FOLDER_ROOTS에 사진이 있는 폴더를 지정하고 서버를 다시 시작하세요.',
  connect: '폴더 연결',
  owner: '누구의 보관함에 연결할까요?',
  roots: '허용된 폴더',
  up: '위로',
  noFolders: '이 폴더에는 하위 폴더가 없습니다.',
  chooseOne: '먼저 원하는 폴더를 여세요.',
  connectThis: '이 폴더 연결',
  useThis: '이 폴더 사용',

  states: { scanning: '검사 중', online: '온라인', offline: '오프라인', disconnected: '연결 해제됨' },
  files,
  scanned: (when) => `마지막 검사 ${when}`,
  looking: (count) => `지금까지 ${files(count)}를 찾았습니다`,
  reading: (read, all) => `${files(all)} 중 ${formatNumber(read)}개를 최신순으로 읽었습니다`,
  offline: '아무것도 삭제되지 않습니다. 미리보기는 계속 보이고, 폴더가 돌아오면 원본도 다시 열립니다.',
  actionsFor: (path) => `${path} 작업`,
  scan: '지금 검사',
  move: '위치가 바뀌었습니다',
  moveTitle: '폴더가 지금 어디에 있나요?',
  reconnect: '다시 연결',
  disconnect: '연결 해제',
  disconnectTitle: (path) => `${path} 연결을 해제할까요?`,
  disconnectText:
    '따로 올린 사진을 제외하고 이 폴더의 사진이 보관함과 모든 공유에서 빠집니다. 파일은 그대로이며, 다시 연결하면 앨범과 수정 내용까지 돌아옵니다.',
  remove: '제거',
  removeTitle: (path) => `${path} 폴더를 완전히 제거할까요?`,
  forgetText: (count) =>
    `${files(count)}의 앨범, 설명, 그 밖의 수정 내용과 미리보기가 Albumen에서 지워지며 되돌릴 수 없습니다. 폴더의 파일은 그대로입니다.`,

  problems: (count) => `문제 ${formatNumber(count)}건`,
  moreProblems: (count) => `그 외 ${formatNumber(count)}건.`,
  causes: {
    unreadable: '서버가 읽을 수 없습니다.',
    not_allowed: '더 이상 ALBUMEN_FOLDER_ROOTS 아래에 있지 않습니다.',
    not_mounted: '디스크가 마운트되어 있지 않습니다.',
    no_files: '사진이 하나도 없습니다. 디스크가 마운트되지 않은 것 같습니다.',
    being_written: '아직 쓰는 중이어서 다음 검사를 기다립니다.',
    empty: '빈 파일입니다.',
    link: '링크는 따라가지 않습니다.',
    archive: 'ZIP은 열지 않습니다. 압축을 풀거나 직접 올리세요.',
    too_long: '경로가 너무 깁니다.',
    own_data: 'Albumen의 데이터나 백업이 들어 있어 제외했습니다.',
    sidecar: '사이드카 파일을 끝까지 읽지 못했습니다.',
  },
  otherCause: '검사에 실패했습니다. 원인은 서버 로그에 있습니다.',

  missing: (count) => `사라진 ${files(count)}`,
  missingTitle: '사라진 파일',
  missingText:
    '폴더에서 사라져 보관함에서도 빠진 파일입니다. 어떤 이름으로든 다시 나타나면 앨범과 수정 내용까지 돌아옵니다.',
  showMore: '더 보기',
  forget: '목록에서 지우기',
  forgetTitle: (count) => `사라진 ${files(count)}를 목록에서 지울까요?`,
} satisfies typeof en;
