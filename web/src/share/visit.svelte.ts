import {
  allPages,
  cancelGuestUpload,
  completeGuestUploads,
  createLinkedDownload,
  getGuestReceipts,
  getLinkedAlbum,
  listGuestUploads,
  listLinkedMedia,
  listLinkedMonths,
  lookUpLinkedMedia,
  reserveGuestUploads,
  statusOf,
  unlockLink,
  type LinkedAlbum,
} from '../api/client';
import type { MediaSource } from '../timeline/source';
import type { UploadTarget } from '../upload/uploads.svelte';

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
      if (round === this.#round || !this.album) [this.album, this.barrier] = [album, undefined];
    } catch (error) {
      if (round !== this.#round) return;
      const status = statusOf(error);
      if (status === 401) [this.album, this.barrier] = [undefined, 'locked'];
      else if (status === 404 || status === 422) [this.album, this.barrier] = [undefined, 'gone'];
      else this.failure = error;
    }
  }

  async unlock(password: string) {
    localStorage.setItem(this.#passKey, (await unlockLink(this.token, { password }, {}, this.#options)).pass);
    await this.reload();
  }

  /** The URL of a ZIP; without IDs, of the whole album. */
  async archive(ids?: string[]) {
    return (await createLinkedDownload(this.token, { ids }, {}, this.#options)).url;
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
      complete: (uploadIds) => completeGuestUploads(token, { uploadIds }, guest(), this.#options),
      receipts: (ids) => getGuestReceipts(token, { ids }, guest(), this.#options),
      unfinished: () => allPages((paging) => listGuestUploads(token, { ...paging, ...guest() }, this.#options)),
      cancel: (uploadId) => cancelGuestUpload(token, uploadId, guest(), this.#options),
      arrived: () => void this.arrivals++,
    };
  }
}
