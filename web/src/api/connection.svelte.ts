import { untrack } from 'svelte';

/** Whether the server answers, as the latest call found. */
class Connection {
  up = $state(true);
  /** Grows each time that the server is back after an outage. */
  returns = $state(0);
  /** Fires `back` at the same moments, for code that runs outside components. */
  readonly events = new EventTarget();

  report(reached: boolean) {
    const back = reached && !this.up;
    this.up = reached;
    if (!back) return;
    this.returns++;
    this.events.dispatchEvent(new Event('back'));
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
