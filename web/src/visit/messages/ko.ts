import { formatNumber } from '../../i18n/format';
import type en from './en';

export default {
  from: (name) => `${name} 님이 보냄`,
  play: '재생',
  addFolder: '폴더 올리기',
  enlarge: '크게 보기',
  inside: '안에 있는 앨범',
  isNew: '새 사진',
  news: (count, more) => `지난 방문 이후 새 사진 ${formatNumber(count)}개${more ? ' 이상' : ''}`,
  showAll: '모두 보기',
} satisfies typeof en;
