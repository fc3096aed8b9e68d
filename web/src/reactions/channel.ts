import type { Medium, Reaction, ReactionCount } from '../api/client';

export interface ReactionQuery {
  kind: 'comment' | 'heart';
  mediaId?: string;
  limit: number;
  cursor?: string;
}

/** How one person reaches one album's hearts and comments: as a user, or through a link. */
export interface Channel {
  readonly role: Reaction['authorRole'];
  /** Whether there is anything to show, or anybody to talk to. */
  readonly offered: boolean;
  /** Changes whenever the reactions may have. */
  readonly revision: unknown;
  /** These two tell one person's drafts from another's, and one album's from another's. */
  readonly writer: string;
  readonly place: string;

  list(query: ReactionQuery): Promise<{ items: Reaction[]; nextCursor?: string }>;
  /** Media that can't be reacted to are left out. */
  count(ids: string[]): Promise<ReactionCount[]>;
  lookUp(ids: string[]): Promise<Medium[]>;
  /** Asks for whatever is needed before reacting. False says that the person backed out. */
  introduce(): Promise<boolean>;
  setHeart(mediaId: string, given: boolean): Promise<unknown>;
  comment(mediaId: string, comment: { text: string; key: string; linkId?: string }): Promise<unknown>;
  remove(reactionId: string, allFrom?: 'author' | 'link'): Promise<unknown>;
}
