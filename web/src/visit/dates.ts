import { locale } from '../i18n/catalogue.svelte';
import { parseWallClock } from '../i18n/format';

/** Writes the time that an album spans: in days within a year, and in months or years beyond. */
export function formatSpan(first: string, last: string): string {
  // A photo of which only the year or the month is known is dated to its first moment.
  const either = (ending: string) => first.endsWith(ending) || last.endsWith(ending);
  const years = Number(last.slice(0, 4)) - Number(first.slice(0, 4));
  const withMonths = years <= 1 && !either('-01-01T00:00:00');
  const withDays = withMonths && years === 0 && !either('-01T00:00:00');
  const format = new Intl.DateTimeFormat(locale(), {
    year: 'numeric',
    month: withMonths ? 'long' : undefined,
    day: withDays ? 'numeric' : undefined,
    timeZone: 'UTC',
  });
  return format.formatRange(parseWallClock(first), parseWallClock(last));
}
