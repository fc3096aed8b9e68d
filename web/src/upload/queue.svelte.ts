import { channelTo, Transfer, type Outcome } from './transfer';
import { interruptedKey, type UploadTarget } from './uploads.svelte';

// Enough to fill a batch of requests, and few enough that no URL grows old while it waits.
const filesAtOnce = 64;
const publishMs = 250;
const announceMs = 1000;
const rowsShown = 30;

interface Progress {
  total: number;
  counts: Record<Outcome, number>;
  /** Files that have no outcome yet. */
  left: number;
  bytes: number;
  sentBytes: number;
  offline: boolean;
  /** The first of the unfinished files. */
  rows: { transfer: Transfer; state: Transfer['state']; sent: number }[];
  /** The names of the files that didn't arrive, by reason. */
  troubles: Map<string, string[]>;
}

/** What a reload cut short. A page can't reopen files by itself, so the user is asked for them again. */
interface Interrupted {
  count: number;
  names: string[];
  uploadIds: string[];
}

/** All the uploads of this tab. Thousands of files change too often to be reactive, so it publishes summaries. */
export class Queue {
  progress = $state.raw<Progress>();
  paused = $state(false);
  interrupted = $state.raw<Interrupted | null>(JSON.parse(sessionStorage.getItem(interruptedKey) ?? 'null'));

  #transfers: Transfer[] = [];
  #waiting: Transfer[] = [];
  readonly #running = new Map<Transfer, AbortController>();
  readonly #arrivals = new Set<UploadTarget>();
  #announcedAt = 0;
  #timer?: ReturnType<typeof setInterval>;

  add(files: File[], target: UploadTarget) {
    if (!files.length) return;
    // A finished round makes way for the new one, unless it has something left to tell.
    if (!this.progress?.left && !this.progress?.troubles.size) this.#transfers = [];
    const channel = channelTo(target);
    const added = files.map((file) => new Transfer(file, channel));
    this.#transfers = this.#transfers.concat(added);
    this.#waiting = this.#waiting.concat(added);
    this.interrupted = null;
    this.resume();
  }

  pause() {
    this.paused = true;
    for (const running of this.#running.values()) running.abort();
  }

  resume() {
    this.paused = false;
    this.#timer ??= setInterval(() => this.#publish(), publishMs);
    this.#fill();
    this.#publish();
  }

  retry() {
    const failed = this.#transfers.filter(({ state }) => state === 'failed');
    for (const transfer of failed) transfer.state = 'waiting';
    this.#waiting = this.#waiting.concat(failed);
    this.resume();
  }

  /** Stops what is unfinished, and forgets everything. */
  clear() {
    this.pause();
    for (const transfer of this.#transfers) if (!this.#running.has(transfer)) this.#release(transfer);
    [this.#transfers, this.#waiting, this.interrupted] = [[], [], null];
    this.#publish();
  }

  #release(transfer: Transfer) {
    if (transfer.state !== 'done' && transfer.state !== 'duplicate') transfer.release();
  }

  #fill() {
    if (this.paused) return;
    for (const transfer of this.#waiting.splice(0, filesAtOnce - this.#running.size)) void this.#run(transfer);
  }

  async #run(transfer: Transfer) {
    const stop = new AbortController();
    this.#running.set(transfer, stop);
    await transfer.run(stop.signal);
    this.#running.delete(transfer);
    if (stop.signal.aborted && !this.#transfers.includes(transfer)) this.#release(transfer);
    else if (transfer.state === 'waiting') this.#waiting.unshift(transfer);
    else this.#arrivals.add(transfer.channel.target);
    this.#fill();
  }

  #publish() {
    const progress = summarise(this.#transfers);
    this.progress = progress.total ? progress : undefined;
    this.#remember(progress);
    if (!progress.left || Date.now() - this.#announcedAt > announceMs) {
      for (const target of this.#arrivals) target.arrived();
      this.#arrivals.clear();
      this.#announcedAt = Date.now();
    }
    if (progress.left) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #remember({ left, rows }: Progress) {
    if (!left) return sessionStorage.removeItem(interruptedKey);
    const interrupted: Interrupted = {
      count: left,
      names: rows.slice(0, 3).map(({ transfer }) => transfer.file.name),
      uploadIds: [...this.#running.keys(), ...this.#waiting.slice(0, filesAtOnce)].flatMap(
        ({ uploadId }) => uploadId ?? [],
      ),
    };
    sessionStorage.setItem(interruptedKey, JSON.stringify(interrupted));
  }
}

// The first look at a file's size waits for the disk, so thousands are measured a slice at a time.
const measureMs = 20;
const measured = new WeakSet<File>();

function summarise(transfers: Transfer[]): Progress {
  const counts = { done: 0, duplicate: 0, refused: 0, failed: 0 };
  const progress: Progress = {
    total: transfers.length,
    counts,
    left: 0,
    bytes: 0,
    sentBytes: 0,
    offline: false,
    rows: [],
    troubles: new Map(),
  };
  const deadline = performance.now() + measureMs;
  for (const transfer of transfers) {
    const { state, sent, reason, file } = transfer;
    const finished = state in counts;
    if (finished || sent || performance.now() < deadline) measured.add(file);
    const size = measured.has(file) ? file.size : 0;
    progress.bytes += size;
    progress.sentBytes += finished ? size : sent;
    progress.offline ||= state === 'offline';
    if (finished) counts[state as Outcome]++;
    else if (progress.left++ < rowsShown) progress.rows.push({ transfer, state, sent });
    if (state !== 'refused' && state !== 'failed') continue;
    const names = progress.troubles.get(reason) ?? [];
    names.push(file.name);
    progress.troubles.set(reason, names);
  }
  return progress;
}
