import { untrack } from 'svelte';
import { connection } from './connection.svelte';
import { readStream, type StreamAddress } from './stream';

const kinds = ['own', 'shared', 'reactions'] as const;
type Kind = (typeof kinds)[number];

const firstWaitMs = 500;
const longestWaitMs = 8000;
/** The server hints at most once a second, so a longer silence means that the changes have stopped. */
const lullMs = 1300;
/** After this many hints without a lull, as in an import, only every fifth is acted on. */
const floodAfter = 10;
const floodStep = 5;

/** How often any feed has hinted at more than a reaction. */
let changes = $state(0);

/** Runs `work` after each such hint, for as long as the component that calls it is mounted. */
export function whenChanged(work: () => unknown) {
  const before = untrack(() => changes);
  $effect(() => {
    if (changes > before) untrack(work);
  });
}

/** Follows the server's hints that something has changed. An effect that reads one of the counters runs again after each. */
export class Feed {
  /** The user's own library, account, invitations and folders. */
  own = $state(0);
  /** Shared albums and partners' libraries, or a link's album. */
  shared = $state(0);
  /** Hearts and comments. */
  reactions = $state(0);

  #connection?: AbortController;
  #retry?: ReturnType<typeof setTimeout>;
  #failures = 0;
  #triedAt = 0;
  readonly #due = new Set<Kind>();
  #lull?: ReturnType<typeof setTimeout>;
  #inARow = 0;

  constructor(
    private readonly address: () => StreamAddress,
    private readonly changed: () => unknown = () => {},
  ) {}

  /** Listens until what it returns is called. A hidden tab doesn't listen: a browser has only six connections to a server. */
  follow(): () => void {
    const following = new AbortController();
    const { signal } = following;
    const restart = () => {
      this.#failures = 0;
      void this.#listen();
    };
    for (const event of ['visibilitychange', 'online', 'offline']) addEventListener(event, restart, { signal });
    connection.events.addEventListener('back', () => this.#retry && restart(), { signal });
    // Connecting again shows when the server is back, and then repeats whatever has failed.
    connection.events.addEventListener('lost', () => this.#retry ?? this.#tryLater(), { signal });
    untrack(restart);
    return () => {
      following.abort();
      this.#hangUp();
    };
  }

  #hangUp() {
    this.#connection?.abort();
    clearTimeout(this.#retry);
    this.#retry = undefined;
  }

  async #listen() {
    this.#hangUp();
    if (document.hidden) return;
    const { signal } = (this.#connection = new AbortController());
    this.#triedAt = Date.now();
    const ending = await readStream(this.address(), signal, (data) => this.#hear(data.split(' ')));
    if (signal.aborted) return;
    // Reading everything again shows why a stream is refused, and keeps pages fresh behind a proxy that holds streams back.
    if (ending !== 'closed') this.#hear(kinds);
    this.#tryLater();
  }

  #tryLater() {
    this.#hangUp();
    if (Date.now() - this.#triedAt > longestWaitMs) this.#failures = 0;
    const waitMs = Math.min(firstWaitMs * 2 ** this.#failures++, longestWaitMs);
    // At random, so that a restarted server doesn't get everybody back at once.
    this.#retry = setTimeout(() => void this.#listen(), waitMs * (1 - Math.random() / 2));
  }

  /** A stream begins with a hint of every kind, which is how a page catches up. */
  #hear(heard: readonly string[]) {
    for (const kind of kinds) if (heard.includes(kind)) this.#due.add(kind);
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => {
      this.#inARow = 0;
      this.#act();
    }, lullMs);
    this.#inARow++;
    if (this.#inARow <= floodAfter || this.#inARow % floodStep === 0) this.#act();
    else if (this.#due.delete('reactions')) this.reactions++; // a conversation doesn't wait for an import
  }

  #act() {
    for (const kind of this.#due) this[kind]++;
    if (this.#due.has('own') || this.#due.has('shared')) {
      changes++;
      this.changed();
    }
    this.#due.clear();
  }
}
