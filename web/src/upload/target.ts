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
