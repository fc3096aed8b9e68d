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
  clearSelection: 'Clear the selection',
};
