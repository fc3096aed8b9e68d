import { formatNumber } from '../../i18n/format';

export default {
  from: (name: string) => `From ${name}`,
  play: 'Play',
  addFolder: 'Add a folder',
  enlarge: 'Show it large',
  inside: 'Albums inside',
  isNew: 'New',
  news: (count: number, more: boolean) => `${more ? 'Over ' : ''}${formatNumber(count)} new since your last visit`,
  showAll: 'Show everything',
};
