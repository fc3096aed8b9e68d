import type { Item, Part } from '../api/client';
import type { Channel } from './channel';
import { backOff, Slots } from './flow';
import { hashFile } from './hash';
import { t } from './messages';
import { PartFailed, putPart } from './put';
import { mayPass, obstacleOf, Refusal, Unreadable } from './setbacks';
import { pathOf, sendSidecar } from './sidecars';
import {
  explainSetback,
  verdictOnError,
  verdictOnReceipt,
  verdictOnSidecar,
  withSidecar,
  type Verdict,
} from './verdict';

// Of the six connections that a browser gives a server, two stay free for tiles and the API.
const sending = new Slots(4);
const mostTries = 6;
const mostResends = 2;
// A guest's URLs last 15 minutes, which a slow line can spend on the files ahead.
const urlsAgeMs = 10 * 60_000;
// Latest copy of each content in flight, so that a second one waits and is then skipped.
const inFlight = new Map<string, Promise<unknown>>();

/** One file's way to the server. It is plain data, which the queue reads a few times a second. */
export class Transfer {
  state: 'waiting' | 'hashing' | 'sending' | 'checking' | 'over' = 'waiting';
  /** Set once it is over. */
  verdict?: Verdict;
  /** The error that it waits out, or that ended it. */
  setback?: unknown;
  sent = 0;
  uploadId?: string;
  /** The server's word that it has the file, which it may not have checked yet. */
  stored?: Item;

  #sha256?: string;
  #sidecarRefused?: unknown;
  #allSent = false;
  #resends = 0;

  constructor(
    readonly file: File,
    readonly channel: Channel,
    readonly sidecar?: File,
  ) {}

  /** Runs until the file waits to be checked or is given up. If `signal` stops it first, it is waiting again. */
  async send(signal: AbortSignal) {
    const leftOut = verdictOnSidecar(this.file.name, this.channel.target);
    if (leftOut) return this.#end(leftOut);
    // It waits out an obstacle for ever; other failures count, unless bytes got through in between.
    for (let failures = 0, waits = 0, best = this.sent; !signal.aborted;) {
      const began = Date.now();
      try {
        this.stored ??= await this.#try(signal);
        await this.#sendSidecar(this.stored);
        this.state = 'checking';
        this.sent = this.file.size;
        this.setback = undefined;
        this.uploadId = undefined;
        return;
      } catch (error) {
        if (signal.aborted) break;
        this.setback = error;
        const urlExpired = error instanceof PartFailed && error.status === 403 && Date.now() - began > urlsAgeMs;
        if (this.sent > best || urlExpired) {
          failures = 0;
          best = this.sent;
        }
        const mustWait = obstacleOf(error);
        if (!mustWait && (!mayPass(error) || ++failures === mostTries))
          return this.#end(verdictOnError(error, this.channel.target));
        await backOff(mustWait ? ++waits : failures, signal);
      }
    }
    this.state = 'waiting';
    this.setback = undefined;
  }

  /** Waits for the server's check. If other bytes arrived than were meant, the file is waiting again. */
  async check(signal: AbortSignal) {
    const { stored, channel } = this;
    if (!stored?.mediaId) return;
    this.state = 'checking';
    this.verdict = undefined;
    try {
      const receipt = await channel.checked(stored.mediaId, signal);
      const garbled = receipt.state === 'corrupt' || receipt.state === 'lost';
      if (garbled && this.#resends++ < mostResends) this.startOver();
      else this.#end(withSidecar(verdictOnReceipt(stored, receipt, channel.target), this.#sidecarRefused));
    } catch (error) {
      this.#end({ outcome: 'failed', remark: `${explainSetback(error, channel.target)} ${t.unconfirmed}` });
    }
  }

  /** Makes it wait for another go. It is hashed again, since the file may have changed. */
  startOver() {
    this.state = 'waiting';
    this.sent = 0;
    this.#allSent = false;
    this.verdict = this.setback = this.stored = this.#sha256 = this.#sidecarRefused = undefined;
  }

  /** Gives the reserved storage back. What this misses expires by itself. */
  release() {
    if (this.uploadId) this.channel.target.cancel(this.uploadId).catch(() => {});
    this.uploadId = undefined;
  }

  #end(verdict: Verdict) {
    this.state = 'over';
    this.verdict = verdict;
  }

  /** The server applies it once it has read the file, so this tab may close before that. */
  async #sendSidecar({ mediaId }: Item) {
    if (!this.sidecar || !mediaId) return;
    await sendSidecar(mediaId, this.sidecar).catch((error: unknown) => {
      if (obstacleOf(error) || mayPass(error)) throw error;
      this.#sidecarRefused = error;
    });
  }

  async #try(signal: AbortSignal): Promise<Item> {
    if (!this.#sha256) this.state = 'hashing';
    const sha256 = (this.#sha256 ??= await hashFile(this.file, signal));
    this.state = 'sending';
    const store = () => this.#store(sha256, signal);
    const mine = (inFlight.get(sha256) ?? Promise.resolve()).then(store, store);
    inFlight.set(sha256, mine);
    return mine.finally(() => inFlight.get(sha256) === mine && inFlight.delete(sha256));
  }

  async #store(sha256: string, signal: AbortSignal): Promise<Item> {
    signal.throwIfAborted();
    // If only the answer to completing is missing, the store may still be joining the parts: it is asked for again.
    if (!this.#allSent || !this.uploadId) {
      const reserved = await this.#reserve(sha256);
      if (!reserved.uploadId) return reserved;
      this.uploadId = reserved.uploadId;
      const stopKeeping = this.channel.target.keep?.(this.uploadId);
      await this.#sendParts(reserved.parts ?? [], signal).finally(stopKeeping);
      this.#allSent = true;
    }
    const completed = await this.channel.complete(this.uploadId);
    this.#allSent = false;
    if (completed.status === 'refused') throw new Refusal(completed.code);
    return completed;
  }

  async #reserve(sha256: string): Promise<Item> {
    const { name, size, lastModified } = this.file;
    const folder = pathOf(this.file).split('/').slice(0, -1).join('/') || undefined;
    const modifiedAt = new Date(lastModified).toISOString();
    const item = await this.channel.reserve({
      name,
      size,
      sha256,
      modifiedAt,
      folder,
    });
    // Another tab may have completed this very upload.
    if (this.uploadId && item.mediaId === this.uploadId) return { status: 'done', mediaId: item.mediaId };
    if (item.status === 'refused') throw new Refusal(item.code);
    // The file has changed since it was last reserved.
    if (item.uploadId !== this.uploadId) this.release();
    return item;
  }

  async #sendParts(parts: Part[], signal: AbortSignal) {
    this.sent = parts.reduce((stored, part) => stored - part.size, this.file.size);
    this.setback = undefined;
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
    if (failures.length) throw (await canRead(this.file)) ? failures[0] : new Unreadable();
  }
}

/** To a page, a PUT whose file has vanished looks just like one that the network dropped. */
const canRead = (file: File) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );
