import { untrack } from 'svelte';
import { connection } from './connection.svelte';

const firstWaitMs = 1000;
const longestWaitMs = 15_000;

/**
 * Says when to try again after a failure: ever later, or at once when the connection is back.
 * It needs its timer because the store can fail while the API answers. Make it while a component mounts.
 */
export class Retry {
  /** Grows when it is time for the next try. */
  round = $state(0);
  waiting = $state(false);
  /** How many tries in a row have failed. */
  failures = $state(0);

  #returnsBefore = 0;

  constructor() {
    $effect(() => {
      if (!this.waiting) return;
      const now = () => this.now();
      if (connection.returns > this.#returnsBefore) return untrack(now);
      const waitMs = firstWaitMs * 2 ** untrack(() => this.failures - 1);
      const timer = setTimeout(now, Math.min(waitMs, longestWaitMs));
      addEventListener('online', now);
      return () => {
        clearTimeout(timer);
        removeEventListener('online', now);
      };
    });
  }

  fail() {
    if (this.waiting) return;
    this.#returnsBefore = connection.returns;
    this.waiting = true;
    this.failures++;
  }

  succeed() {
    this.failures = 0;
  }

  now() {
    this.waiting = false;
    this.round++;
  }
}
