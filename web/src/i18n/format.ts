import { locale } from './catalogue.svelte';

const dateStyles = {
  dayThisYear: { weekday: 'short', month: 'short', day: 'numeric' },
  day: { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' },
  shortDay: { year: 'numeric', month: 'short', day: 'numeric' },
  numericDay: { year: '2-digit', month: 'numeric', day: 'numeric' },
  longDay: { dateStyle: 'long' },
  month: { year: 'numeric', month: 'short' },
  longMonth: { year: 'numeric', month: 'long' },
  monthName: { month: 'long' },
  year: { year: 'numeric' },
  weekday: { weekday: 'long' },
  time: { timeStyle: 'short' },
  moment: { dateStyle: 'medium', timeStyle: 'short' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

// Making a formatter costs as much as using one a hundred times.
const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** Reads a wall-clock time, day or month as if it were UTC, where no hour is skipped or repeated. */
export const parseWallClock = (local: string) => new Date(`${local}${'0000-01-01T00:00:00'.slice(local.length)}Z`);

/** Writes a wall-clock time such as `takenLocal` the same in every time zone. */
export function formatWallClock(local: string, style: keyof typeof dateStyles): string {
  const key = `${locale()} ${style}`;
  const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(locale(), { ...dateStyles[style], timeZone: 'UTC' });
  dateFormats.set(key, format);
  return format.format(parseWallClock(local));
}

export const formatTimeOfWeek = (local: string) =>
  `${formatWallClock(local, 'weekday')} ${formatWallClock(local, 'time')}`;

/** Writes an RFC 3339 instant in the device's time zone. */
export const formatInstant = (instant: string, style: keyof typeof dateStyles = 'moment') =>
  new Date(instant).toLocaleString(locale(), dateStyles[style]);

/** Today where the device is, as 2024-04-14. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const formatNumber = (value: number, maximumFractionDigits = 0) =>
  value.toLocaleString(locale(), { maximumFractionDigits });

/** Counts in English: "1 photo", "1,200 photos". */
export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

type Part = string | number | false | null | undefined;

/** Writes "3 items · 1 link". A condition may stand for a fact that doesn't apply. */
export const joinFacts = (facts: Part[]) => facts.filter(Boolean).join(' · ');

export const gibibyte = 2 ** 30;

export function formatBytes(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  const amount = bytes / 1024 ** power;
  return `${formatNumber(amount, amount < 100 ? 1 : 0)}\u00a0${units[power]}`;
}

/** Writes "in 40 seconds" or "in 5 minutes", never less than the wait. */
export function formatWait(seconds: number): string {
  const format = new Intl.RelativeTimeFormat(locale());
  return seconds < 60 ? format.format(seconds, 'second') : format.format(Math.ceil(seconds / 60), 'minute');
}

/** Writes 0:07, 12:30 or 1:02:03. */
export function formatDuration(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  const pad = (part: number) => String(part).padStart(2, '0');
  const hours = Math.floor(whole / 3600);
  const minutes = Math.floor(whole / 60) % 60;
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}
