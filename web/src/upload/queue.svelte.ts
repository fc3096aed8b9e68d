import { session } from '../account/session.svelte';
import type { Channel } from './channel';
import { keepNotes, measured, transfersOf } from './chosen';
import { summarise, type Progress } from './progress';
import type { UploadTarget } from './target';
import type { Transfer } from './transfer';
import { Unfinished } from './unfinished.svelte';
import { isAmong, successes, troubles } from './verdict';

// Enough to fill a batch of requests, and few enough that no URL grows old while it waits.
const filesAtOnce = 64;
const publishMs = 250;
const announceMs = 1000;

/** Those that another try may help. */
export const retriable = ['failed', 'outside'] as const;

/** All the uploads of this tab. Thousands of files change too often to be reactive, so it publishes summaries. */
export class Queue {
  progress = $state.raw<Progress>();
  paused = $state(false);
  /** How many choices of files are still being read. */
  preparing = $state(0);
  /** Some of the files are a user's, rather than a guest's. */
  personal = $state(false);
  readonly unfinished = new Unfinished(() => this.#transfers.map(({ file }) => file));

  #transfers: Transfer[] = [];
  #waiting: Transfer[] = [];
  #round = new AbortController();
  readonly #sending = new Map<Transfer, AbortController>();
  readonly #arrivals = new Set<UploadTarget>();
  readonly #albumsLost = new Set<Channel>();
  #announcedAt = 0;
  #timer?: ReturnType<typeof setInterval>;

  async add(chosen: File[] | Promise<File[]>, target: UploadTarget) {
    const { signal } = this.#round;
    this.preparing++;
    const files = await measured(chosen).finally(() => this.preparing--);
    if (signal.aborted) return;
    const added = transfersOf(files, target);
    this.#makeWayFor(files);
    this.#transfers = this.#transfers.concat(added);
    this.#waiting = this.#waiting.concat(added);
    this.personal = this.#transfers.some(({ channel }) => !channel.target.guest);
    this.unfinished.claim(files);
    this.takeNotes();
    this.resume();
  }

  pause() {
    this.paused = true;
    for (const sending of this.#sending.values()) sending.abort();
  }

  resume() {
    this.paused = false;
    this.#timer ??= setInterval(() => this.#publish(), publishMs);
    this.#fill();
    this.#publish();
  }

  retry() {
    const again = this.#transfers.filter(({ verdict }) => isAmong(retriable, verdict));
    for (const transfer of again) transfer.startOver();
    this.#waiting = this.#waiting.concat(again);
    this.#albumsLost.clear();
    this.resume();
  }

  /** Stops what is unfinished, and forgets it. What was left from before is only put out of sight. */
  clear() {
    this.pause();
    this.#round.abort();
    this.#round = new AbortController();
    keepNotes(this.#transfers, () => false);
    for (const transfer of this.#transfers) if (!this.#sending.has(transfer)) transfer.release();
    this.#transfers = [];
    this.#waiting = [];
    this.unfinished.files = [];
    this.personal = false;
    this.#albumsLost.clear();
    this.#publish();
  }

  /** Notes the files that would have to be chosen again if the tab were closed now. */
  takeNotes() {
    // Logging out has just removed them.
    if (this.personal && !session.me) return;
    keepNotes(this.#transfers, ({ verdict }) => !verdict || verdict.outcome === 'failed');
  }

  /** Forgets the troubles of files that are chosen again, and all else of a finished round. */
  #makeWayFor(files: File[]) {
    // One that was empty or couldn't be read has its true size only now.
    const again = new Set(files.flatMap(({ name, size }) => [`${size}/${name}`, `0/${name}`]));
    const finished = this.#transfers.every(({ verdict }) => verdict);
    const stays = ({ verdict, file }: Transfer) =>
      isAmong(troubles, verdict) ? !again.has(`${file.size}/${file.name}`) : !finished;
    keepNotes(
      this.#transfers.filter((transfer) => !stays(transfer)),
      () => false,
    );
    this.#transfers = this.#transfers.filter(stays);
  }

  #fill() {
    if (this.paused) return;
    for (const transfer of this.#waiting.splice(0, filesAtOnce - this.#sending.size)) void this.#send(transfer);
  }

  async #send(transfer: Transfer) {
    const round = this.#round.signal;
    const stop = new AbortController();
    this.#sending.set(transfer, stop);
    await transfer.send(stop.signal);
    this.#sending.delete(transfer);
    if (round.aborted) transfer.release();
    else if (transfer.state === 'waiting') this.#waiting.unshift(transfer);
    else if (transfer.state === 'checking') void this.#check(transfer);
    this.#fill();
  }

  // It takes none of the places of those that send, so a busy server doesn't slow the line.
  async #check(transfer: Transfer) {
    const round = this.#round.signal;
    this.#arrivals.add(transfer.channel.target);
    await transfer.check(round);
    if (round.aborted) return;
    this.#arrivals.add(transfer.channel.target);
    if (transfer.verdict?.outcome === 'outside') this.#checkAgain(transfer.channel);
    if (transfer.state === 'waiting') this.#waiting.unshift(transfer);
    this.#fill();
  }

  /** A member who is removed from an album takes along what had joined it already. */
  #checkAgain(channel: Channel) {
    if (this.#albumsLost.has(channel)) return;
    this.#albumsLost.add(channel);
    for (const transfer of this.#transfers)
      if (transfer.channel === channel && isAmong(successes, transfer.verdict)) void this.#check(transfer);
  }

  #publish() {
    const progress = summarise(this.#transfers);
    this.progress = progress.total ? progress : undefined;
    if (!progress.left || Date.now() - this.#announcedAt > announceMs) {
      for (const target of this.#arrivals) target.arrived();
      this.#arrivals.clear();
      this.takeNotes();
      this.#announcedAt = Date.now();
    }
    if (progress.left) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
