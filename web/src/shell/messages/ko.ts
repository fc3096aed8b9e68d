import type en from './en';

export default {
  photos: '사진',
  search: '검색',
  albums: '앨범',
  people: '인물',
  places: '장소',
  favourites: '즐겨찾기',
  archive: '보관함',
  cleanUp: '정리',
  trash: '휴지통',
  admin: '관리',
  settings: '설정',
  navigation: '주 메뉴',
  skip: '본문으로 건너뛰기',
  storage: '저장 공간',
  storageUsed: (used) => `${used} 사용 중`,
  storageUse: (used, limit) => `${limit} 중 ${used} 사용`,
  offline: '서버에 연결할 수 없습니다. 다시 연결하는 중…',
  missing: '페이지를 찾을 수 없습니다',
  missingText: '주소가 잘못되었거나 삭제된 페이지입니다.',
  toPhotos: '내 사진 보기',
} satisfies typeof en;
