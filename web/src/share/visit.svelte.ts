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
  listLinkedMedia,
  listLinkedMonths,
  lookUpLinkedMedia,
  pauseGuestUploads,
  reserveGuestUploads,
  statusOf,
  unlockLink,
  type LinkedAlbum,
} from '../api/client';
import type { MediaSource } from '../timeline/source';
import type { UploadTarget } from '../upload/target';

const renewMs = 5 * 60_000;

/** The secret by which this browser finds its unfinished uploads again. */
function guestKey(): string {
  const key = localStorage.getItem('guest key') ?? crypto.getRandomValues(new Uint32Array(6)).join('-');
  localStorage.setItem('guest key', key);
  return key;
}

/** A stay at a share link. It never uses the session of a user who happens to be signed in. */
export class Visit {
  album = $state.raw<LinkedAlbum>();
  /** Why there is no album to show. */
  barrier = $state<'locked' | 'gone'>();
  failure = $state.raw<unknown>();
  /** Grows when this visitor's uploads arrive. */
  arrivals = $state(0);

  #round = 0;
  readonly #begun = new Set<string>();

  constructor(private readonly token: string) {}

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
      const album = await getLinkedAlbum(this.token, {}, this.#options);
      if (round === this.#round || !this.album) {
        this.album = album;
        this.barrier = undefined;
      }
    } catch (error) {
      if (round !== this.#round) return;
      const status = statusOf(error);
      if (status === 401) this.#bar('locked');
      else if (status === 404 || status === 422) this.#bar('gone');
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

  /** The URL of a ZIP, and what in it won't be originals; without IDs, of the whole album. */
  prepareDownload(ids?: string[], edited = false) {
    return createLinkedDownload(this.token, { ids, edited }, {}, this.#options);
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

  readonly source: MediaSource = {
    months: async () => (await listLinkedMonths(this.token, {}, this.#options)).items,
    page: (query, signal) => listLinkedMedia(this.token, query, { ...this.#options, signal }),
    lookUp: async (ids) => (await lookUpLinkedMedia(this.token, { ids }, {}, this.#options)).items,
  };

  get target(): UploadTarget {
    const { token } = this;
    const guest = () => ({ xGuestKey: guestKey() });
    return {
      sender: token,
      guest: true,
      reserve: (files) => reserveGuestUploads(token, { files }, guest(), this.#options),
      keep: (uploadId) => this.#keep(uploadId),
      complete: async (uploadIds) => {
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
