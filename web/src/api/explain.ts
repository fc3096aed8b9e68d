import { NotLoaded } from '../i18n/catalogue.svelte';
import { formatWait } from '../i18n/format';
import { problemOf, Unanswered, Unreachable, type Problem } from './client';
import { t } from './messages';

/** Words for a refusal. The server's own are in English and for programmers, so they are never shown. */
export function explainProblem({
  code = '',
  retryAfterSeconds,
}: Partial<Pick<Problem, 'code' | 'retryAfterSeconds'>>): string {
  if (code === 'rate_limited' && retryAfterSeconds) return t.tooManyAttempts(formatWait(retryAfterSeconds));
  return Object.hasOwn(t.codes, code) ? t.codes[code as keyof typeof t.codes] : t.unknown;
}

/** An error whose message is already in the user's language. */
export class Explained extends Error {}

/** Words for anything that was thrown. */
export function explain(error: unknown): string {
  if (error instanceof Explained) return error.message;
  if (error instanceof Unanswered) return t.unanswered;
  if (error instanceof Unreachable || !navigator.onLine) return t.unreachable;
  if (error instanceof NotLoaded) return t.notLoaded;
  return explainProblem(problemOf(error) ?? {});
}
