import { batchSize, isPassing, type File as Declared, type Receipt } from '../api/client';
import { batched } from './flow';
import { obstacleOf } from './setbacks';
import type { UploadTarget } from './target';

const firstAskMs = 250;
const askEveryMs = 1000;

interface Question {
  mediaId: string;
  signal: AbortSignal;
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

/** A target whose requests are shared by the files that go to it. */
export class Channel {
  readonly reserve = batched((files: Declared[]) => this.target.reserve(files));
  readonly complete = batched((uploadIds: string[]) => this.target.complete(uploadIds));
  /** Why the last request for receipts failed. */
  setback?: unknown;

  readonly #unchecked: Question[] = [];
  #asking = false;

  constructor(readonly target: UploadTarget) {}

  /** Waits until the server has checked a medium. However many wait, they cost one request a second. */
  checked(mediaId: string, signal: AbortSignal): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      this.#unchecked.push({ mediaId, signal, resolve, reject });
      if (!this.#asking) void this.#keepAsking();
    });
  }

  async #keepAsking() {
    this.#asking = true;
    for (let pause = firstAskMs; this.#unchecked.length; pause = askEveryMs) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      const batch = this.#unchecked.splice(0, batchSize).filter(({ signal }) => !signal.aborted);
      if (batch.length) await this.#ask(batch);
    }
    this.#asking = false;
  }

  async #ask(batch: Question[]) {
    try {
      const { items } = await this.target.receipts(batch.map(({ mediaId }) => mediaId));
      this.setback = undefined;
      for (const [at, question] of batch.entries()) {
        const receipt = items[at] as Receipt;
        if (receipt.state === 'processing') this.#unchecked.push(question);
        else question.resolve(receipt);
      }
    } catch (error) {
      this.setback = error;
      if (obstacleOf(error) || isPassing(error)) this.#unchecked.push(...batch);
      else for (const { reject } of batch) reject(error);
    }
  }
}
