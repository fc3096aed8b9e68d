import { explain } from '../api/explain';
import { NotLoaded } from '../i18n/catalogue.svelte';

interface Toast {
  text: string;
  undo?: () => unknown;
  /** How many media `undo` would take back. It takes a while to see whether a change to many was right. */
  touched?: number;
  retry?: () => unknown;
  failure?: boolean;
}

const shownMs = 8000;
const manyShownMs = 60_000;
const many = 20;
let timer: ReturnType<typeof setTimeout>;

class Toasts {
  current = $state.raw<Toast>();
  /** The places where a toast can show. Only the last one does: a modal dialog makes the others unreachable. */
  hosts = $state.raw<symbol[]>([]);
}
export const toasts = new Toasts();

/** Says briefly what happened, and offers to take it back if `undo` is given. */
export function toast(text: string, options: Omit<Toast, 'text'> = {}) {
  toasts.current = { text, ...options };
  clearTimeout(timer);
  const isForMany = options.undo && (options.touched ?? 0) >= many;
  timer = setTimeout(() => (toasts.current = undefined), isForMany ? manyShownMs : shownMs);
}

export function toastFailure(error: unknown) {
  toast(explain(error), { failure: true, retry: error instanceof NotLoaded ? () => location.reload() : undefined });
}

/** Runs what the user asked for, and shows why if it fails. */
export async function attempt<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    toastFailure(error);
  }
}
