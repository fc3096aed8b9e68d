import { t } from './messages';

// In order: a decoder's own complaint, which may hold any of the other words, follows "damaged".
const signs: [keyof typeof t, RegExp][] = [
  ['damaged', /damaged/],
  ['altered', /SHA-256/],
  ['truncated', /truncated/],
  ['notAMedium', /not a photo or a video|is empty|holds no picture/],
  ['tooLarge', /too large|more memory/],
  ['tooSlow', /took longer/],
  ['missingProgram', /can't be decoded because/],
];

/** Words for why a medium can't be shown. The server stores the cause as an English sentence with technical details. */
export const explainFailure = (cause: string) => t[signs.find(([, sign]) => sign.test(cause))?.[0] ?? 'other'];
