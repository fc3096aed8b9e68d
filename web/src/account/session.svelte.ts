import { listeners, renew, useTokens } from '../api/access';
import { getMe, logOut, statusOf, type Me, type Tokens } from '../api/client';
import { Feed } from '../api/feed.svelte';
import { dialogs } from '../ui/dialogs.svelte';
import { showWait } from '../ui/waiting.svelte';
import { notesKey } from '../upload/keys';

const pollMs = 4000;
// The server sets it beside the refresh cookie, which scripts can't see.
const markerCookie = 'albumen_signed_in';
const canResume = () => document.cookie.includes(`${markerCookie}=`);

/** Who is signed in. It asks the server every few seconds, which is how changes made elsewhere arrive. */
class Session {
  me = $state.raw<Me>();
  resuming = $state(false);
  /** Why a session could not be resumed, unless it had simply ended. */
  failure = $state.raw<unknown>();
  readonly feed = new Feed(
    () => ({ path: '/changes' }),
    (kinds) => void ((kinds.has('own') || kinds.has('shared')) && this.reload()),
  );
  /** Grows whenever anything that the user sees changes, whoever has changed it. */
  readonly revision = $derived((this.me?.revision ?? 0) + this.feed.shared);

  #former = $state.raw<Me>();
  /** Whose session ended while this page was open, until they are back. */
  readonly lapsed = $derived(this.me ? undefined : this.#former);

  #asked = 0;
  #answered = 0;
  #leaving = false;

  /** The user, for the pages that only show when there is one, and for what those left under way. */
  get user(): Me {
    const user = this.me ?? this.#former;
    if (!user) throw new Error('Nobody is signed in.');
    return user;
  }

  start() {
    listeners.signedOut = () => this.#lapse();
    listeners.otherUser = () => this.#leave('/');
    const poll = () => void this.#poll();
    setInterval(poll, pollMs);
    for (const event of ['visibilitychange', 'online', 'offline']) addEventListener(event, poll);
    if (canResume()) void this.resume();
  }

  async #poll() {
    if (this.me) return document.hidden || this.reload();
    // They may have logged in again in another tab.
    if (this.lapsed && !this.#leaving && !this.resuming && canResume()) return this.resume();
  }

  /** Continues the session of the refresh cookie. */
  async resume() {
    this.resuming = true;
    this.failure = undefined;
    try {
      await renew();
      this.me = await getMe();
    } catch (error) {
      if (statusOf(error) !== 401) this.failure = error;
    }
    this.resuming = false;
  }

  /** Starts the session that a login answered with. */
  async begin(tokens: Tokens) {
    useTokens(tokens);
    this.me = await getMe();
  }

  /** Call it after a change, and every list that is shown catches up. A failure waits for the next poll. */
  async reload() {
    const round = ++this.#asked;
    const me = await getMe().catch(() => undefined);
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
    setTimeout(() => (this.resuming = false), pollMs);
    sessionStorage.clear();
    history.replaceState(null, '', next);
    location.reload();
  }
}

export const session = new Session();

/** Makes a change, and then has every list catch up, even if only part of it went through. */
export const change = <Result>(work: Promise<Result>) => showWait(work.finally(() => session.reload()));
