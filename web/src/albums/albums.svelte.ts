import { session } from '../account/session.svelte';
import { allPages, listAlbums, type Album } from '../api/client';
import { signingRound } from '../api/clock.svelte';
import { connection } from '../api/connection.svelte';

/** Whether other people can change what an album shows. */
export const hasOthers = ({ role, memberCount }: Album) => role !== 'owner' || memberCount > 0;

const plain = (title: string) => title.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** Whether two titles differ at most in case and spacing. */
export const sameTitle = (one: string, other: string) => plain(one) === plain(other);

/** The user's albums, which the API lists flat, as a tree. */
class Albums {
  /** Undefined until the first answer. */
  all = $state.raw<Album[]>();
  failure = $state.raw<unknown>();
  readonly byId = $derived(new Map(this.all?.map((album) => [album.id, album])));

  readonly #children = $derived.by(() => {
    const children = new Map<string | undefined, Album[]>();
    for (const album of this.all ?? []) {
      const parentId = this.parentOf(album)?.id;
      if (!children.get(parentId)?.push(album)) children.set(parentId, [album]);
    }
    return children;
  });
  readonly #anyShared = $derived(!!this.all?.some(hasOthers));
  #round = 0;
  #shownRound = 0;

  /** Call it in an effect: it reads the albums now, and again whenever they may have changed. */
  keepFresh() {
    void [session.revision, connection.returns];
    if (this.#anyShared) signingRound(); // for the covers
    void this.reload();
  }

  async reload() {
    await this.read().catch((error: unknown) => (this.failure = error));
  }

  /** The albums as they are now, for a decision that must not rest on an older list. */
  async read(): Promise<Album[]> {
    const round = ++this.#round;
    const all = await allPages(listAlbums);
    if (round > this.#shownRound) {
      this.all = all;
      this.failure = undefined;
      this.#shownRound = round;
    }
    return all;
  }

  /** A shared album whose parent isn't shared has none. */
  parentOf(album: Album): Album | undefined {
    return this.byId.get(album.parentId ?? '');
  }

  /** Without an ID, the albums at the top. */
  childrenOf(albumId?: string): Album[] {
    return this.#children.get(albumId) ?? [];
  }

  /** From the top down to the album's parent. */
  ancestorsOf(album: Album): Album[] {
    const parent = this.parentOf(album);
    return parent ? [...this.ancestorsOf(parent), parent] : [];
  }

  /** Its title, after those of the albums around it. */
  pathOf(album: Album): string {
    return [...this.ancestorsOf(album), album].map(({ title }) => title).join(' › ');
  }

  /** Each album before those that it holds. */
  inTreeOrder(albumId?: string): Album[] {
    return this.childrenOf(albumId).flatMap((album) => [album, ...this.inTreeOrder(album.id)]);
  }

  /** Those whose title has some words in it, whatever the case and accents. */
  matching(words: string, among = this.all ?? []): Album[] {
    const fold = (text: string) =>
      plain(text)
        .normalize('NFKD')
        .replace(/\p{Mn}/gu, '');
    return among.filter(({ title }) => fold(title).includes(fold(words)));
  }

  /** An album that holds only other albums borrows the cover of one. */
  coverOf(album: Album): Album['cover'] {
    return album.cover ?? this.inTreeOrder(album.id).find(({ cover }) => cover)?.cover ?? null;
  }
}

export const albums = new Albums();
