import { problemOf } from '../api/client';
import { Explained } from '../api/explain';
import { formatWait } from '../i18n/format';
import { t } from './messages';

/** For `catch` after sending a two-step code: a lock says how long it lasts, and how to get past it. */
export function explainLock(error: unknown): never {
  const wait = problemOf(error)?.retryAfterSeconds;
  throw wait ? new Explained(t.locked(formatWait(wait))) : error;
}
