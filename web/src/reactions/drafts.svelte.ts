import type { ReactionLink } from '../api/client';
import { draftsKey } from './context';

/** A comment that the server isn't known to have. */
export interface CommentDraft {
  text: string;
  /** Lets the server tell a second try from a second comment. */
  key: string;
  /** Whose visitors it is a reply to. */
  link?: ReactionLink;
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Someone's drafts in one album, by medium. They outlive a swipe, a reload and a closed tab. */
export class Drafts {
  #all = $state.raw<Record<string, CommentDraft | undefined>>({});
  readonly #storageKey: string;

  constructor(
    writer: string,
    private readonly place: string,
  ) {
    this.#storageKey = draftsKey(writer);
    this.#all = this.#stored();
  }

  of(mediaId: string): CommentDraft | undefined {
    return this.#all[`${this.place} ${mediaId}`];
  }

  change(mediaId: string, changes: Partial<CommentDraft>) {
    const draft = { text: '', key: newKey(), ...this.of(mediaId), ...changes };
    const entry = { [`${this.place} ${mediaId}`]: draft.text || draft.link ? draft : undefined };
    this.#all = { ...this.#all, ...entry };
    // Another tab may have stored drafts of its own.
    localStorage.setItem(this.#storageKey, JSON.stringify({ ...this.#stored(), ...entry }));
  }

  /** Takes out what has been sent, and leaves what was typed meanwhile. */
  noteSent(mediaId: string, sent: string) {
    const { text = '', link } = this.of(mediaId) ?? {};
    const rest = text.startsWith(sent) ? text.slice(sent.length).trimStart() : text;
    this.change(mediaId, { text: rest, key: newKey(), link: rest ? link : undefined });
  }

  #stored(): Record<string, CommentDraft | undefined> {
    return JSON.parse(localStorage.getItem(this.#storageKey) ?? '{}');
  }
}
