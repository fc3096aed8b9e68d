// The URLs of other people's media last only 7 to 15 minutes.
import { createSubscriber } from 'svelte/reactivity';
import { whileInView } from '../ui/polling';

/** A reader of the number of the current period. It is reactive, and stands still while the tab is hidden. */
function periodsOf(seconds: number): () => number {
  const subscribe = createSubscriber((update) => whileInView(seconds * 1000, update));
  return () => {
    subscribe();
    return Math.floor(Date.now() / (seconds * 1000));
  };
}

/** Changes while a URL that was signed for someone else's medium still has minutes to live. */
export const signingRound = periodsOf(120);
