import { formatNumber } from '../../i18n/format';

export default {
  today: 'Today',
  yesterday: 'Yesterday',
  favourite: 'favourite',
  processing: 'Preparing…',
  jumpToMonth: 'Jump to a month',
  select: (name: string) => `Select ${name}`,
  selectDay: 'Select the whole day',
  selection: 'Selection',
  selected: (count: number) => `${formatNumber(count)} selected`,
  selectedFiles: (count: number) => `${formatNumber(count)} files`,
  stackOf: (count: number) => `a stack of ${formatNumber(count)}`,
  selectAll: 'Select all',
  allBut: (count: number) => (count ? `All but ${formatNumber(count)}` : 'All selected'),
  notForAll: 'That can’t be done to all of the selection. Some of it may be someone else’s.',
  clearSelection: 'Clear the selection',
};
