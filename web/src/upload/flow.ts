import { batchSize } from '../api/client';

/** Lets a number of tasks run at once, and the others wait in order. */
export class Slots {
  readonly #waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async run<Result>(signal: AbortSignal, task: () => Promise<Result>): Promise<Result> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await task();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}

const gatherMs = 40;

/** Turns single questions into batched requests, one request at a time. `ask` answers in the order it was asked. */
export function batched<Question, Answer>(ask: (questions: Question[]) => Promise<{ items: Answer[] }>) {
  const waiting: { question: Question; resolve(answer: Answer): void; reject(error: unknown): void }[] = [];
  let draining = false;

  async function drain() {
    draining = true;
    while (waiting.length) {
      await new Promise((resolve) => setTimeout(resolve, gatherMs));
      const batch = waiting.splice(0, batchSize);
      try {
        const { items } = await ask(batch.map(({ question }) => question));
        batch.forEach(({ resolve }, at) => resolve(items[at] as Answer));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    draining = false;
  }

  return (question: Question) =>
    new Promise<Answer>((resolve, reject) => {
      waiting.push({ question, resolve, reject });
      if (!draining) void drain();
    });
}

const sleepers = new EventTarget();

/** Ends every wait for another try, because what was in the way may have gone. */
export const wakeAll = () => sleepers.dispatchEvent(new Event('wake'));

/** Waits before another try, but no longer than until `wakeAll` or until the work is called off. */
export function backOff(failures: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const wake = () => {
      clearTimeout(timer);
      over.abort();
      resolve();
    };
    const timer = setTimeout(wake, Math.min(15_000, 250 * 2 ** failures));
    sleepers.addEventListener('wake', wake, { signal: over.signal });
    signal.addEventListener('abort', wake, { signal: over.signal });
  });
}
