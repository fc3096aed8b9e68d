// What a failed call can be asked.
import { HttpError } from '@oazapfts/runtime';
import type { Problem } from './generated';

/** The server could not be reached. */
export class Unreachable extends Error {}

/** A change was sent, and no answer came in time: it may have been made. */
export class Unanswered extends Unreachable {}

/** The HTTP status of a failed call. */
export const statusOf = (error: unknown) => (error instanceof HttpError ? error.status : undefined);

/** Whether the same call may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Unreachable || [429, 500, 503].includes(statusOf(error) ?? 0);
}

/** What the server said of a failed call. */
export const problemOf = (error: unknown) =>
  error instanceof HttpError && error.data?.code ? (error.data as Problem) : undefined;
