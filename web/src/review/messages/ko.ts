import type en from './en';

export default {
  notice: '이 서버는 이전 사본에서 복원되었습니다. 의도한 것만 공유되고 있는지 확인해 주세요.',
  review: '확인하기',
  title: '공유 상태 확인',
  explanation: (day: string) =>
    `${day}에 이 서버가 이전 사본에서 복원되었습니다. 사본을 만든 뒤에 없앤 링크, 멤버, 토큰과 공유 앨범에서 뺀 사진이 되살아났을 수 있습니다.`,
  signIn: '최근에 비밀번호나 2단계 인증을 바꿨다면 설정에서 함께 확인해 주세요.',
  phones: '사본을 만든 뒤에 올린 사진은 빠져 있으니 휴대폰의 백업 앱에서 그 기간의 사진을 다시 보내 주세요.',
  albums: '공유 앨범',
  albumsText: '앨범마다 누가 볼 수 있는지, 무엇이 들어 있는지 살펴보세요.',
  noAlbums: '공유 중인 앨범이 없습니다.',
  open: '열기',
  openNamed: (title: string) => `${title} 열기`,
  who: '볼 수 있는 사람',
  whoNamed: (title: string) => `${title} 앨범을 볼 수 있는 사람`,
  done: '모두 확인했습니다',
} satisfies typeof en;
