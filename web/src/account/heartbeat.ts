import { heartbeat } from '../api/client';
import { whileInView } from '../ui/polling';

const beatMs = 30_000;

/** Tells the server that the user is here while the page is in view. It returns how to stop. */
export function startHeartbeat(): () => void {
  // A beat that fails needs no retry: the next is on its way.
  const beat = () => heartbeat().catch(() => {});
  if (!document.hidden) void beat();
  return whileInView(beatMs, beat);
}
