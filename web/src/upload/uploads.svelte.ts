// The little of uploading that every page needs. The rest loads with the first file.
import { untrack } from 'svelte';
import { session } from '../account/session.svelte';
import {
  allPages,
  cancelUpload,
  completeUploads,
  getReceipts,
  listUploads,
  reserveUploads,
  statusOf,
  type File as Declared,
  type Destination,
  type Item,
  type Receipt,
  type Unfinished,
} from '../api/client';
import { withMessages } from '../i18n/catalogue.svelte';
import { attempt } from '../ui/toasts.svelte';
import { pick } from './picker';

/** Where files go. Reserving the same bytes again must answer with what is still missing: that is how uploads resume. */
export interface UploadTarget {
  /** Whose uploads these are: a user's ID, or a link's token. */
  sender: string;
  /** The sender came through a link, and has no library. */
  guest?: boolean;
  /** The album's title; none for the library. */
  title?: string;
  /** Whose album it is and who sees it, in words. */
  audience?: string;
  /** The album that a user's files must join. */
  albumId?: string;
  /** The files were meant for that album earlier, and were now chosen on another page. */
  resumed?: boolean;
  reserve(files: Declared[]): Promise<{ items: Item[] }>;
  /** Holds a reservation whose file is being sent, until the function that it returns is called. */
  keep?(uploadId: string): () => void;
  complete(uploadIds: string[]): Promise<{ items: Item[] }>;
  receipts(mediaIds: string[]): Promise<{ items: Receipt[] }>;
  unfinished(): Promise<Unfinished[]>;
  cancel(uploadId: string): Promise<unknown>;
  /** Called, at most about once a second, when files have arrived. */
  arrived(): void;
}

/** The signed-in user's library, and one album too if it is given. */
export const libraryTarget = (album?: Destination): UploadTarget => ({
  sender: session.me?.id ?? '',
  title: album?.title,
  albumId: album?.id,
  // Files whose album is gone are still kept, as are those under way. Their receipts show that they missed it.
  reserve: (files) =>
    reserveUploads({ albumId: album?.id, files }).catch((error: unknown) => {
      if (album && [403, 404].includes(statusOf(error) ?? 0)) return reserveUploads({ files });
      throw error;
    }),
  complete: (uploadIds) => completeUploads({ uploadIds }),
  receipts: (ids) => getReceipts({ ids }),
  unfinished: () => allPages(listUploads),
  cancel: cancelUpload,
  arrived: () => session.reload(),
});

/** The key in local storage under which a sender's unfinished files are noted. */
export const notesKey = (sender: string) => `unfinished uploads ${sender}`;

const probeMs = 10_000;
const probeAgainMs = 2000;

const serverAnswers = () =>
  fetch('/healthz', { cache: 'no-store', signal: AbortSignal.timeout(probeMs) }).then(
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
