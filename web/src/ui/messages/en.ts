import { formatNumber } from '../../i18n/format';

export default {
  back: 'Back',
  cancel: 'Cancel',
  close: 'Close',
  failed: 'That didn’t load',
  loading: 'Loading',
  more: 'More',
  retry: 'Try again',
  save: 'Save',
  showPassword: 'Show password',
  undo: 'Undo',
  waiting: 'Sent. Waiting for the server’s answer…',
  changedMeanwhile: 'Something changed just now, so nothing was done. Read this again before you go on.',
  invalid: {
    missing: 'Fill this in.',
    email: 'That isn’t an email address.',
    short: (least: number) => `Use at least ${formatNumber(least)} characters.`,
    long: (most: number) => `Use at most ${formatNumber(most)} characters.`,
    low: (least: string) => `Enter ${least} or more.`,
    high: (most: string) => `Enter ${most} or less.`,
    early: (first: string) => `Choose ${first} or later.`,
    late: (last: string) => `Choose ${last} or earlier.`,
    other: 'This is incomplete, or can’t be used.',
  },
};
