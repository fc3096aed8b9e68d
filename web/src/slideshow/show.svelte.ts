import { untrack } from 'svelte';
import { isPassing, type Medium } from '../api/client';
import { Retry } from '../api/retry.svelte';
import type { MediaSource } from '../timeline/source';
import { loadPicture, pictureOf } from './picture';
import { Playlist } from './playlist';
import { settings } from './settings.svelte';
import { reloadIfUpgraded } from './upgrade';

/** How far back one can step. */
const mostRemembered = 100;
/** A picture that fails this often while the server answers is passed over. */
const mostTries = 3;

export interface Slide {
  medium: Medium;
  /** It has arrived, so it can be shown whatever becomes of its address. */
  picture: HTMLImageElement;
}

/**
 * Moves through a list. Each medium is looked up as its turn comes, so no address grows old and nothing is shown that
 * has been taken away. While the next can't be had, the last stays. Make it while a component mounts.
 */
export class Show {
  /** The one that is fading out, if any, and the current one. */
  slides = $state.raw<Slide[]>([]);
  readonly current = $derived(this.slides.at(-1));
  /** A whole round had nothing to show. */
  empty = $state(false);
  readonly retry = new Retry();

  readonly #playlist: Playlist;
  #history: string[] = [];
  /** How many steps back in the history the current slide is. */
  #back = 0;
  #failing = { id: '', tries: 0 };
  #work: Promise<unknown> = Promise.resolve();
  #stepping = false;
  #checking = false;
  #open = true;

  /** `ended` hears that a show without a loop is over. */
  constructor(
    private readonly source: MediaSource,
    private firstId: string | undefined,
    private readonly ended: () => void,
  ) {
    this.#playlist = new Playlist(source);
    $effect(() => () => (this.#open = false));
    $effect(() => {
      void this.retry.round;
      untrack(() => this.step(1));
    });
  }

  /** A step that is asked for while another is under way is dropped. */
  step(by: 1 | -1) {
    if (this.#stepping) return;
    this.#stepping = true;
    this.#inTurn(async () => {
      await (by === 1 ? this.#forward() : this.#retrace(-1)).catch((error: unknown) => this.#fail(error));
      this.#stepping = false;
      this.#inTurn(() => this.#warmUp());
    });
  }

  /** The list may have changed, or the current slide's addresses may have expired. */
  refresh() {
    this.#playlist.outdate();
    // Over a line that hangs, checks would otherwise pile up before the next step.
    if (this.#checking) return;
    this.#checking = true;
    this.#inTurn(() => {
      this.#checking = false;
      return this.#checkCurrent();
    });
  }

  /** What fails here is met again, and handled, at the next step. */
  #inTurn(work: () => Promise<unknown>) {
    this.#work = this.#work.then(() => this.#open && work()).catch(() => {});
  }

  #fail(error: unknown) {
    this.retry.fail();
    if (!isPassing(error) && this.retry.failures > mostTries) void reloadIfUpgraded();
  }

  async #forward() {
    if (await this.#retrace(1)) return;
    if (await this.#showNextOfRound()) return;
    if (this.current && !settings.loop) return this.#open && this.ended();
    this.#playlist.startRound();
    if (await this.#showNextOfRound()) return;
    this.slides = [];
    this.empty = true;
    this.retry.fail();
  }

  /** False at either end of the history. */
  async #retrace(by: 1 | -1): Promise<boolean> {
    for (let back = this.#back - by; back >= 0 && back < this.#history.length; back -= by) {
      if (!(await this.#show(this.#history.at(-1 - back) ?? ''))) continue;
      this.#back = back;
      return true;
    }
    return false;
  }

  /** False at the end of the round. */
  async #showNextOfRound(): Promise<boolean> {
    while (this.#open) {
      const id = this.firstId ?? (await this.#playlist.peek(settings.shuffle));
      if (!id) return false;
      const shown = await this.#show(id);
      if (this.firstId && this.current) this.#playlist.beginAt(this.current.medium);
      this.firstId = undefined;
      this.#playlist.markShown(id);
      if (!shown) continue;
      this.#history = [...this.#history.slice(1 - mostRemembered), id];
      this.#back = 0;
      return true;
    }
    return false;
  }

  /** False if the medium has gone, or has no picture. */
  async #show(id: string): Promise<boolean> {
    const [medium] = await this.source.lookUp([id]);
    const url = medium && pictureOf(medium);
    const picture = url && (await this.#load(id, url));
    if (!medium || !picture) return false;
    this.slides = [...this.slides.slice(-1), { medium, picture }];
    this.empty = false;
    this.retry.succeed();
    this.retry.waiting = false;
    return true;
  }

  async #load(id: string, url: string): Promise<HTMLImageElement | undefined> {
    try {
      return await loadPicture(url);
    } catch (error) {
      this.#failing = { id, tries: this.#failing.id === id ? this.#failing.tries + 1 : 1 };
      if (this.#failing.tries < mostTries) throw error;
      return undefined;
    }
  }

  /** Puts the next picture into the browser's cache. */
  async #warmUp() {
    if (this.#stepping || this.retry.waiting) return;
    const id = await this.#playlist.peek(settings.shuffle);
    if (!id) return;
    // Nothing needs to wait for this.
    this.source
      .lookUp([id])
      .then(([medium]) => (medium?.previewUrl ? loadPicture(medium.previewUrl) : undefined))
      .catch(() => {});
  }

  /** A slide may stay for minutes, or be paused, so one that has been taken away gives way at once. */
  async #checkCurrent() {
    const shown = this.current;
    if (!shown) return;
    const [medium] = await this.source.lookUp([shown.medium.id]);
    const trashed = !!medium?.trashedAt && !shown.medium.trashedAt;
    if (!medium || trashed) return this.step(1);
    this.slides = [...this.slides.slice(0, -1), { ...shown, medium }];
  }
}
