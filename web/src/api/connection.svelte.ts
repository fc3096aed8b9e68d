import { untrack } from 'svelte';

/** Whether the server answers, as the latest call found. */
class Connection {
  up = $state(true);
  /** Grows each time that the server is back after an outage. */
  returns = $state(0);

  report(reached: boolean) {
    if (reached && !this.up) this.returns++;
    this.up = reached;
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
