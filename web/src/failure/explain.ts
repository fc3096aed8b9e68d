import { t } from './messages';

const words: Record<string, string | undefined> = t;

/** Words for why a medium can't be shown or played. A newer server may give a code that this page doesn't know. */
export const explainFailure = (code = '') => words[code] ?? t.other;
