import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { problemOf, statusOf, type Reaction } from '../api/client';
import { router } from '../shell/router.svelte';
import type { Channel } from './channel';
import { Counts, withHeart } from './counts.svelte';
import { Drafts, newKey } from './drafts.svelte';
import { t } from './messages';

/** One album's hearts and comments, for one person. Make it while a component mounts. */
export class Reactions {
  /** The viewer shows the comments. */
  talking = $state(false);
  readonly counts: Counts;
  readonly drafts: Drafts;

  /** Grows with each change made here, which then shows without waiting for the feed. */
  #changes = $state(0);
  /** Hearts that are on their way to the server. */
  readonly #wished = new SvelteMap<string, boolean>();

  constructor(readonly channel: Channel) {
    this.counts = new Counts(channel);
    this.drafts = new Drafts(channel.writer, channel.place);
    $effect(() => {
      void this.revision;
      untrack(() => this.counts.refresh());
    });
    // The address with which news of a comment leads here.
    $effect(() => {
      if (router.query.get('comments') !== '1') return;
      untrack(() => {
        this.talking = router.query.has('view');
        router.setQuery({ comments: this.talking ? undefined : 'all' });
      });
    });
  }

  get offered() {
    return this.channel.offered;
  }

  get revision() {
    return `${this.channel.revision} ${this.#changes}`;
  }

  /** Undefined until it is known, and null if the medium can't be reacted to. */
  countOf(mediaId: string) {
    const count = this.counts.of(mediaId);
    const wished = this.#wished.get(mediaId);
    return wished === undefined ? count : withHeart(count, mediaId, wished);
  }

  /** A medium's counts in words, for those who can't see its tile. */
  describe(mediaId: string) {
    const { hearts, comments } = this.countOf(mediaId) ?? {};
    return [hearts && t.hearts(hearts), comments && t.commentCount(comments)].filter(Boolean).join(', ');
  }

  async setHeart(mediaId: string, given: boolean) {
    if (this.#wished.has(mediaId) || (given && !(await this.channel.introduce()))) return;
    this.#wished.set(mediaId, given);
    try {
      await this.channel.setHeart(mediaId, given);
      this.counts.setHearted(mediaId, given);
      this.#changes++;
    } finally {
      this.#wished.delete(mediaId);
    }
  }

  /** Sends a medium's draft, which stays until the server has answered that it has it. */
  async send(mediaId: string) {
    const draft = this.drafts.of(mediaId);
    if (!draft || !(await this.channel.introduce())) return;
    try {
      await this.channel.comment(mediaId, { text: draft.text, key: draft.key, linkId: draft.link?.id });
    } catch (error) {
      // Whoever sends it once more after hearing that means to say it again.
      if (problemOf(error)?.code === 'comment_removed') this.drafts.change(mediaId, { key: newKey() });
      throw error;
    }
    this.drafts.noteSent(mediaId, draft.text);
    this.#changes++;
  }

  mayRemove(reaction: Reaction) {
    return reaction.mine || this.channel.role === 'owner';
  }

  async remove({ id }: Reaction, allFrom?: 'author' | 'link') {
    try {
      await this.channel.remove(id, allFrom);
    } catch (error) {
      if (statusOf(error) !== 404) throw error; // it is gone already
    }
    this.#changes++;
  }

  talk(shown: boolean) {
    this.talking = shown;
  }

  /** Opens a medium in the viewer, with its comments. */
  talkAbout(mediaId: string) {
    this.talking = true;
    router.openOverlay('view', mediaId);
  }
}
