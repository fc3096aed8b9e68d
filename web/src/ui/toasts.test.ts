import { afterEach, expect, test, vi } from 'vitest';
import { toast, toasts } from './toasts.svelte';

afterEach(() => vi.useRealTimers());

test.each([
  [1, false],
  [10_000, true],
])('after half a minute, the Undo of a change to %i media is still there: %s', (touched, offered) => {
  vi.useFakeTimers();
  toast('Changed', { undo: vi.fn(), touched });
  vi.advanceTimersByTime(30_000);
  expect(!!toasts.current).toBe(offered);
});
