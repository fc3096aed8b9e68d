// What can go wrong with a file on its way, and whether to wait, to try again or to give up.
import { problemOf, statusOf, Unreachable } from '../api/client';
import { PartFailed } from './put';

/** The server refused this one file. */
export class Refusal extends Error {
  constructor(readonly code = '') {
    super(`The server refused the file: ${code}.`);
  }
}

/** The device can't read the file, as when its card was taken out. */
export class Unreadable extends Error {}

// These go away when the file is reserved again.
const passingCodes = ['batch_too_large', 'damaged', 'incomplete', 'not_found'];
// These would be the same on any other try.
const finalCodes = ['empty_file', 'invalid_name', 'too_large', 'unsupported_type'];

export const codeOf = (error: unknown) =>
  error instanceof Refusal || error instanceof PartFailed ? error.code : problemOf(error)?.code;

/** What stops every file alike and is no fault of any, so that they wait for as long as it lasts. */
export function obstacleOf(error: unknown): 'network' | 'login' | 'server' | 'rate' | undefined {
  if (error instanceof Unreadable || error instanceof Refusal) return undefined;
  if (error instanceof Unreachable || !navigator.onLine) return 'network';
  if (statusOf(error) === 401) return 'login';
  const status = error instanceof PartFailed ? error.status : statusOf(error);
  if (status === 429) return 'rate';
  return status === 503 ? 'server' : undefined;
}

/** Whether a few more tries may help. */
export function mayPass(error: unknown): boolean {
  if (error instanceof Refusal) return passingCodes.includes(error.code);
  if (error instanceof PartFailed) return error.status !== 507;
  const status = statusOf(error) ?? 0;
  return status >= 500 && status !== 507;
}

export const isFinal = (error: unknown) => error instanceof Refusal && finalCodes.includes(error.code);
