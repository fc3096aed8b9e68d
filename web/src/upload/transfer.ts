import { statusOf, Unreachable, type File as Declared, type Item, type Part } from '../api/client';
import { explain, Explained, explainProblem } from '../api/explain';
import { backOff, batched, Slots } from './flow';
import { hashFile } from './hash';
import { t } from './messages';
import { PartFailed, putPart } from './put';
import type { UploadTarget } from './uploads.svelte';

export type Outcome = 'done' | 'duplicate' | 'refused' | 'failed';

// Of the six connections that a browser gives a server, two stay free for tiles and the API.
const sending = new Slots(4);
const mostTries = 6;
// These go away when the file is reserved again.
const passingCodes = ['batch_too_large', 'incomplete', 'not_found'];
// These would be the same on any other try.
const finalCodes = ['empty_file', 'invalid_name', 'too_large', 'unsupported_type'];
// Latest copy of each content in flight, so that a second one waits and is then skipped.
const inFlight = new Map<string, Promise<unknown>>();

class Refusal extends Error {
  constructor(readonly item: Item) {
    super(item.detail);
  }
}

/** A target whose requests are shared by the files that go to it. */
export const channelTo = (target: UploadTarget) => ({
  target,
  reserve: batched((files: Declared[]) => target.reserve(files)),
  complete: batched((uploadIds: string[]) => target.complete(uploadIds)),
});

/** One file's way to the server. It is plain data, which the queue reads a few times a second. */
export class Transfer {
  state: 'waiting' | 'hashing' | 'sending' | 'offline' | Outcome = 'waiting';
  sent = 0;
  /** Why it was refused or failed. */
  reason = '';
  uploadId?: string;
  #sha256?: string;

  constructor(
    readonly file: File,
    readonly channel: ReturnType<typeof channelTo>,
  ) {}

  /** Runs until there is an outcome. If `signal` stops it first, it is waiting again. */
  async run(signal: AbortSignal) {
    // It waits out a lost network or a rate limit for ever; other failures count, unless bytes got through in between.
    for (let failures = 0, waits = 0, best = this.sent; !signal.aborted;) {
      try {
        this.state = await this.#try(signal);
        return;
      } catch (error) {
        if (signal.aborted) break;
        if (this.sent > best) [failures, best] = [0, this.sent];
        const offline = error instanceof Unreachable || !navigator.onLine;
        const mustWait = offline || statusOf(error) === 429;
        if (!mustWait && (!isPassing(error) || ++failures === mostTries)) return this.#giveUp(error);
        this.state = offline ? 'offline' : 'sending';
        await backOff(mustWait ? ++waits : failures, signal);
      }
    }
    this.state = 'waiting';
  }

  /** Gives the reserved storage back. What this misses expires by itself. */
  release() {
    if (this.uploadId) this.channel.target.cancel(this.uploadId).catch(() => {});
    this.uploadId = undefined;
  }

  async #try(signal: AbortSignal): Promise<Outcome> {
    if (!this.#sha256) this.state = 'hashing';
    const sha256 = (this.#sha256 ??= await hashFile(this.file, signal));
    const send = () => this.#send(sha256, signal);
    const mine = (inFlight.get(sha256) ?? Promise.resolve()).then(send, send);
    inFlight.set(sha256, mine);
    return mine.finally(() => inFlight.get(sha256) === mine && inFlight.delete(sha256));
  }

  async #send(sha256: string, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    const { name, size, lastModified } = this.file;
    const reserved = await this.channel.reserve({
      name,
      size,
      sha256,
      modifiedAt: new Date(lastModified).toISOString(),
    });
    // If only the answer to completing was lost, the duplicate is this very upload.
    if (reserved.status === 'duplicate')
      return this.uploadId && reserved.mediaId === this.uploadId ? 'done' : 'duplicate';
    if (!reserved.uploadId) throw new Refusal(reserved);
    [this.state, this.uploadId] = ['sending', reserved.uploadId];
    await this.#sendParts(reserved.parts ?? [], signal);
    const completed = await this.channel.complete(reserved.uploadId);
    if (completed.status === 'refused') throw new Refusal(completed);
    return 'done';
  }

  async #sendParts(parts: Part[], signal: AbortSignal) {
    this.sent = parts.reduce((stored, part) => stored - part.size, this.file.size);
    const failures: unknown[] = [];
    const send = (part: Part) => {
      let counted = 0;
      return putPart(this.file, part, signal, (sent) => {
        this.sent += sent - counted;
        counted = sent;
      }).catch((error: unknown) => void failures.push(error));
    };
    // After a failure the parts under way finish, and the others wait for fresh URLs.
    await Promise.all(parts.map((part) => sending.run(signal, async () => failures.length || send(part))));
    if (failures.length) throw failures[0];
  }

  #giveUp(error: unknown) {
    const refusal = error instanceof Refusal ? error.item : undefined;
    this.state = finalCodes.includes(refusal?.code ?? '') ? 'refused' : 'failed';
    if (refusal) this.reason = explainProblem(refusal);
    else if (!(error instanceof PartFailed)) this.reason = explain(error);
    else this.reason = error.status === 507 ? explainProblem({ code: 'storage_full' }) : t.notStored;
    // The file may have changed since it was hashed.
    this.#sha256 = undefined;
  }
}

function isPassing(error: unknown): boolean {
  if (error instanceof Refusal) return passingCodes.includes(error.item.code ?? '');
  if (error instanceof PartFailed) return error.status !== 507;
  const status = statusOf(error) ?? 0;
  return !(error instanceof Explained) && status >= 500 && status !== 507;
}
