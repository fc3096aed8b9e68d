// The little of uploading that every page needs. The rest loads with the first file.
import { untrack } from 'svelte';
import { abortedAfter } from '../api/signals';
import { withMessages } from '../i18n/catalogue.svelte';
import { attempt } from '../ui/toasts.svelte';
import { pick } from './picker';
import type { UploadTarget } from './target';

const probeMs = 10_000;
const probeAgainMs = 2000;

const serverAnswers = () =>
  fetch('/healthz', { cache: 'no-store', signal: abortedAfter(probeMs) }).then(
    ({ ok }) => ok,
    () => false,
  );

class Offer {
  target = $state.raw<UploadTarget>();
}

class Uploads {
  offers = $state.raw<Offer[]>([]);
  /** That of the innermost page which has one. */
  readonly target = $derived(this.offers.map(({ target }) => target).findLast(Boolean));
  readonly sender = $derived(this.target?.sender);
  panel = $state.raw<typeof import('./UploadPanel.svelte')>();
  /** How many choices of files wait for the uploader's code. */
  held = $state(0);
  /** That code can't be fetched just now. */
  stranded = $state(false);

  #loading?: Promise<typeof import('./UploadPanel.svelte')>;

  loadPanel() {
    return (this.#loading ??= this.#fetchPanel().catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    }));
  }

  // A browser may never try a module again that failed once, so it is asked for only while the server answers.
  async #fetchPanel() {
    while (!(await serverAnswers())) {
      this.stranded = true;
      await new Promise((resolve) => setTimeout(resolve, probeAgainMs));
    }
    this.stranded = false;
    return (this.panel = await withMessages(import('./UploadPanel.svelte')));
  }

  async start(files: File[] | Promise<File[]>, target = this.target) {
    if (!target) return;
    this.held++;
    const panel = await attempt(() => this.loadPanel());
    this.held--;
    await attempt(() => panel?.queue.add(files, target));
  }
}
export const uploads = new Uploads();

/** While the calling component is mounted, dropped and picked files go to this target. */
export function acceptUploads(targetOf: () => UploadTarget | undefined) {
  const offer = new Offer();
  // Only the component's own effect asks, so it is never asked once its album has gone.
  $effect(() => void (offer.target = targetOf()));
  $effect(() => {
    untrack(() => (uploads.offers = [...uploads.offers, offer]));
    return () => queueMicrotask(() => (uploads.offers = uploads.offers.filter((other) => other !== offer)));
  });
}

/** Lets the user choose files, or a folder, and uploads them. */
export function pickFiles({ folder = false, target = uploads.target } = {}) {
  return pick(folder, (files) => void uploads.start(files, target));
}
