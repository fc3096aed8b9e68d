import { untrack } from 'svelte';

/** Whether the server answers, as the latest call found. */
class Connection {
  up = $state(true);
  /** Grows each time that the server is back after an outage. */
  returns = $state(0);
  /** Fires `lost` and `back`, for code that runs outside components. */
  readonly events = new EventTarget();

  report(reached: boolean) {
    if (reached === this.up) return;
    this.up = reached;
    if (reached) this.returns++;
    this.events.dispatchEvent(new Event(reached ? 'back' : 'lost'));
  }
}

export const connection = new Connection();

/** Runs `work` after each outage, for as long as the component that calls it is mounted. */
export function whenBack(work: () => unknown) {
  const before = untrack(() => connection.returns);
  $effect(() => {
    if (connection.returns > before) untrack(work);
  });
}
