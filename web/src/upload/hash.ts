import { Unreachable } from '../api/client';
import { Slots } from './flow';
import type { Report } from './hash.worker';
import { Unreadable } from './setbacks';

// Two, so that one long video doesn't hold up the photos behind it.
const slots = new Slots(2);
const idle: Worker[] = [];
const silenceMs = 60_000;

/** A file's SHA-256 in hex, computed off the main thread. */
export const hashFile = (file: Blob, signal: AbortSignal) =>
  slots.run(signal, async () => {
    const worker = idle.pop() ?? new Worker(new URL('./hash.worker.ts', import.meta.url), { type: 'module' });
    const report = await ask(worker, file, signal).catch((error: unknown) => {
      worker.terminate();
      throw error;
    });
    idle.push(worker);
    if (report === 'unreadable') throw new Unreadable();
    return report.sha256;
  });

function ask(worker: Worker, file: Blob, signal: AbortSignal) {
  const over = new AbortController();
  let watchdog: ReturnType<typeof setTimeout>;
  const answer = new Promise<Exclude<Report, 'working'>>((resolve, reject) => {
    // Silence from the start is a dead connection, over which its code never came. Later it is a drive that hangs.
    const notLoaded = () => reject(new Unreachable('The hashing worker did not load.'));
    watchdog = setTimeout(notLoaded, silenceMs);
    worker.onerror = notLoaded;
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      clearTimeout(watchdog);
      if (data === 'working') watchdog = setTimeout(() => reject(new Unreadable()), silenceMs);
      else resolve(data);
    };
    signal.addEventListener('abort', () => reject(signal.reason), { signal: over.signal });
    worker.postMessage(file);
  });
  return answer.finally(() => {
    clearTimeout(watchdog);
    over.abort();
  });
}
