import { language, locale } from '../i18n/catalogue.svelte';

// Chromium reports these zones only by names that the time zone database has since replaced.
const renamed: Record<string, string> = {
  'Africa/Asmera': 'Africa/Asmara',
  'America/Godthab': 'America/Nuuk',
  'Asia/Calcutta': 'Asia/Kolkata',
  'Asia/Katmandu': 'Asia/Kathmandu',
  'Asia/Rangoon': 'Asia/Yangon',
  'Asia/Saigon': 'Asia/Ho_Chi_Minh',
  'Atlantic/Faeroe': 'Atlantic/Faroe',
  'Europe/Kiev': 'Europe/Kyiv',
  'Pacific/Enderbury': 'Pacific/Kanton',
  'Pacific/Ponape': 'Pacific/Pohnpei',
  'Pacific/Truk': 'Pacific/Chuuk',
};

export const currentName = (zone: string) => renamed[zone] ?? zone;

function nameOf(timeZone: string, timeZoneName: 'shortGeneric' | 'longGeneric'): string {
  const parts = new Intl.DateTimeFormat(locale(), { timeZone, timeZoneName }).formatToParts();
  return parts.find(({ type }) => type === 'timeZoneName')?.value ?? timeZone;
}

/** A zone's own name is English. Other languages call it by its country or city, or else by its region's time. */
function labelOf(timeZone: string, known: boolean): string {
  const english = timeZone.replaceAll('_', ' ');
  if (language() === 'en' || !known) return english;
  const local = nameOf(timeZone, 'shortGeneric');
  // Browsers leave the smaller cities untranslated.
  return /[a-z]/i.test(local) ? `${nameOf(timeZone, 'longGeneric')} (${english.split('/').at(-1)})` : local;
}

/** Each zone once with its label, and the account's own even if this browser doesn't know it. */
export function zonesWith(own: string) {
  const known = new Set(Intl.supportedValuesOf('timeZone').map(currentName));
  const zones = [...new Set([own, 'UTC', ...known])].map((zone) => [zone, labelOf(zone, known.has(zone))] as const);
  const { compare } = new Intl.Collator(locale());
  return zones.sort(([, a], [, b]) => compare(a, b));
}
