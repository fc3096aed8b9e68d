import {
  allPages,
  batchSize,
  cancelGuestUpload,
  completeGuestUploads,
  createLinkedDownload,
  getGuestReceipts,
  getGuestUpload,
  getLinkedAlbum,
  listGuestUploads,
  listLinkedAdditions,
  listLinkedAlbums,
  pauseGuestUploads,
  problemOf,
  renewLinkPass,
  reserveGuestUploads,
  statusOf,
  unlockLink,
  type LinkedAlbum,
  type LinkedBranch,
} from '../api/client';
import { Feed } from '../api/feed.svelte';
import type { UploadTarget } from '../upload/target';
import { News } from '../visit/news.svelte';
import { albumSource, type Ask } from '../visit/sources';

const renewMs = 5 * 60_000;
const renewPassMs = 60 * 60_000;

/** What a failed call says of the link. A proxy's 404, while the server restarts, says nothing. */
function barrierOf(error: unknown): 'locked' | 'gone' | undefined {
  const status = problemOf(error) && statusOf(error);
  if (status === 401) return 'locked';
  return status === 404 || status === 422 ? 'gone' : undefined;
}

/** The secret by which this browser finds its unfinished uploads, its hearts and its comments again. */
export function guestKey(): string {
  const key = localStorage.getItem('guest key') ?? crypto.getRandomValues(new Uint32Array(6)).join('-');
  localStorage.setItem('guest key', key);
  return key;
}

/** A stay at a share link. It never uses the session of a user who happens to be signed in. */
export class Visit {
  album = $state.raw<LinkedAlbum>();
  /** The link's own album, and after it those inside. */
  branches = $state.raw<LinkedBranch[]>([]);
  /** Why there is no album to show. */
  barrier = $state<'locked' | 'gone'>();
  failure = $state.raw<unknown>();
  /** Grows when this visitor's uploads arrive. */
  arrivals = $state(0);

  readonly feed = new Feed(() => ({ path: `/links/${this.token}/changes`, ...this.#options }));
  readonly news: News;

  #round = 0;
  readonly #begun = new Set<string>();

  constructor(readonly token: string) {
    this.news = new News(`seen ${token}`, (after) => listLinkedAdditions(token, { after }, this.#options));
  }

  get #passKey() {
    return `pass ${this.token}`;
  }

  get #options() {
    return { headers: { Authorization: `Bearer ${localStorage.getItem(this.#passKey) ?? 'none'}` } };
  }

  /** A network that fails for a while leaves the album in place. */
  async reload() {
    const round = ++this.#round;
    try {
      const [album, branches] = await Promise.all([
        getLinkedAlbum(this.token, {}, this.#options),
        listLinkedAlbums(this.token, {}, this.#options),
      ]);
      if (round === this.#round || !this.album) {
        this.album = album;
        this.branches = branches.items;
        this.barrier = undefined;
      }
    } catch (error) {
      if (round !== this.#round) return;
      const barrier = barrierOf(error);
      if (barrier) this.#bar(barrier);
      else this.failure = error;
    }
  }

  #bar(barrier: 'locked' | 'gone') {
    this.album = undefined;
    this.barrier = barrier;
  }

  async unlock(password: string) {
    localStorage.setItem(this.#passKey, (await unlockLink(this.token, { password }, {}, this.#options)).pass);
    await this.reload();
  }

  /** Renews the pass until what it returns is called: nobody is there to give a photo frame its password again. */
  keepPass(): () => void {
    const renew = async () => {
      if (!localStorage.getItem(this.#passKey)) return;
      const renewed = await renewLinkPass(this.token, {}, this.#options).catch(() => undefined); // a pass lasts for days
      if (renewed) localStorage.setItem(this.#passKey, renewed.pass);
    };
    void renew();
    const timer = setInterval(renew, renewPassMs);
    return () => clearInterval(timer);
  }

  /** A refusal may mean that the link has ended, which the page then shows without waiting for the feed. */
  readonly ask: Ask = (call) =>
    call(this.token, this.#options).catch((error: unknown) => {
      if (barrierOf(error)) void this.reload();
      throw error;
    });

  /** The URL of a ZIP, and what in it won't be originals; without IDs, of the whole album. */
  prepareDownload(wanted: { albumId: string; ids?: string[]; edited: boolean }) {
    return createLinkedDownload(this.token, wanted, {}, this.#options);
  }

  /** Call it as the page closes: the room that this guest's unfinished files hold is then free for others. */
  leave() {
    const uploadIds = [...this.#begun].slice(-batchSize);
    if (!uploadIds.length) return;
    const options = { ...this.#options, keepalive: true };
    pauseGuestUploads(this.token, { uploadIds }, { xGuestKey: guestKey() }, options).catch(() => {}); // silence has the same effect
  }

  /** The server can't see a part's bytes move, so it is told that this guest is still here. */
  #keep(uploadId: string) {
    this.#begun.add(uploadId);
    const renew = () => getGuestUpload(this.token, uploadId, { xGuestKey: guestKey() }, this.#options);
    const timer = setInterval(() => renew().catch(() => {}), renewMs); // several may fail before it matters
    return () => clearInterval(timer);
  }

  readonly lookUp = albumSource(this.ask).lookUp;

  get target(): UploadTarget {
    const { token } = this;
    const guest = () => ({ xGuestKey: guestKey() });
    return {
      sender: token,
      guest: true,
      reserve: (files) => reserveGuestUploads(token, { files }, guest(), this.#options),
      keep: (uploadId) => this.#keep(uploadId),
      complete: async (uploadIds) => {
        // Before the feed can tell of them. A medium has its upload's ID.
        this.news.noteOwn(uploadIds);
        const answer = await completeGuestUploads(token, { uploadIds }, guest(), this.#options);
        for (const { mediaId = '' } of answer.items) this.#begun.delete(mediaId);
        return answer;
      },
      receipts: (ids) => getGuestReceipts(token, { ids }, guest(), this.#options),
      unfinished: () => allPages((paging) => listGuestUploads(token, { ...paging, ...guest() }, this.#options)),
      cancel: (uploadId) => cancelGuestUpload(token, uploadId, guest(), this.#options),
      arrived: () => void this.arrivals++,
    };
  }
}
