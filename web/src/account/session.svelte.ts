import { listeners, renew, useTokens } from '../api/access';
import { getMe, logOut, statusOf, type Me, type Tokens } from '../api/client';
import { Feed } from '../api/feed.svelte';
import { draftsKey } from '../reactions/context';
import { dialogs } from '../ui/dialogs.svelte';
import { showWait } from '../ui/waiting.svelte';
import { notesKey } from '../upload/keys';

const retryMs = 4000;
const leavingMs = 4000;
// The server sets it beside the refresh cookie, which scripts can't see.
const markerCookie = 'albumen_signed_in';
const canResume = () => document.cookie.includes(`${markerCookie}=`);

/** Who is signed in. Changes that are made elsewhere arrive through its feed. */
class Session {
  me = $state.raw<Me>();
  resuming = $state(false);
  /** Why a session could not be resumed, unless it had simply ended. */
  failure = $state.raw<unknown>();
  readonly feed = new Feed(
    () => ({ path: '/changes' }),
    () => this.reload(),
  );
  /** Grows whenever anything that the user sees changes, whoever has changed it. */
  readonly revision = $derived((this.me?.revision ?? 0) + this.feed.shared);

  #former = $state.raw<Me>();
  /** Whose session ended while this page was open, until they are back. */
  readonly lapsed = $derived(this.me ? undefined : this.#former);

  #asked = 0;
  #answered = 0;
  #leaving = false;
  #retry?: ReturnType<typeof setTimeout>;
  #stopFollowing?: () => void;

  /** The user, for the pages that only show when there is one, and for what those left under way. */
  get user(): Me {
    const user = this.me ?? this.#former;
    if (!user) throw new Error('Nobody is signed in.');
    return user;
  }

  start() {
    listeners.signedOut = () => this.#lapse();
    listeners.otherUser = () => this.#leave('/');
    for (const event of ['visibilitychange', 'focus', 'online']) addEventListener(event, () => this.#rejoin());
    if (canResume()) void this.resume();
  }

  /** They may have logged in again in another tab. */
  #rejoin() {
    if (this.lapsed && !this.#leaving && !this.resuming && canResume()) void this.resume();
  }

  /** The feed opens first, so that its first hint usually comes before any page would have to load twice for it. */
  async #enter() {
    this.#stopFollowing ??= this.feed.follow();
    this.me = await getMe();
  }

  /** Continues the session of the refresh cookie. */
  async resume() {
    this.resuming = true;
    this.failure = undefined;
    try {
      await renew();
      await this.#enter();
    } catch (error) {
      if (statusOf(error) !== 401) this.failure = error;
    }
    this.resuming = false;
  }

  /** Starts the session that a login answered with. */
  async begin(tokens: Tokens) {
    useTokens(tokens);
    await this.#enter();
  }

  /** Call it after a change, and every list that is shown catches up. After a failure it tries again by itself. */
  async reload() {
    const round = ++this.#asked;
    const me = await getMe().catch(() => undefined);
    clearTimeout(this.#retry);
    if (!me && this.me) this.#retry = setTimeout(() => void this.reload(), retryMs);
    if (!me || !this.me || round < this.#answered) return;
    this.me = me;
    this.#answered = round;
  }

  async logOut(next = '/') {
    await logOut();
    this.end(next);
  }

  /** Forgets an account that its user has left on purpose, and goes on to an address. */
  end(next = '/') {
    localStorage.removeItem(notesKey(this.user.id));
    localStorage.removeItem(draftsKey(this.user.id));
    this.#lapse();
    this.#leave(next);
  }

  /** Takes the account off the screen. The page itself stays, because picked files wouldn't outlive a reload. */
  #lapse() {
    document.cookie = `${markerCookie}=; path=/; max-age=0`;
    this.#hide();
  }

  #hide() {
    useTokens(undefined);
    this.#stopFollowing?.();
    this.#stopFollowing = undefined;
    if (!this.me) return;
    for (const { props } of dialogs.open) props.close();
    this.#former = this.me;
    this.me = undefined;
  }

  /** Loads the page afresh, so that nothing of the account stays in memory. */
  #leave(next: string) {
    this.#hide();
    this.#leaving = true;
    this.resuming = true;
    // The browser asks before it leaves an upload, and whoever chooses to stay needs the login.
    setTimeout(() => (this.resuming = false), leavingMs);
    sessionStorage.clear();
    history.replaceState(null, '', next);
    location.reload();
  }
}

export const session = new Session();

/** Makes a change, and then has every list catch up, even if only part of it went through. */
export const change = <Result>(work: Promise<Result>) => showWait(work.finally(() => session.reload()));
