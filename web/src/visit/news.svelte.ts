import type { Added } from '../api/client';

/** Whoever has been away for this long is on another visit. A reload, or a look at another tab, is the same one. */
const awayMs = 30 * 60_000;
const mostOwn = 1000;

/** What this browser remembers of a link. `since` and `latest` are the server's, so the device's clock may be wrong. */
interface Seen {
  /** What was added after this is new on this visit. */
  since?: number;
  /** And after this, on the next. */
  latest?: number;
  /** When the page was last looked at. */
  at?: number;
  /** The visitor's own uploads, which are no news to them. */
  own?: string[];
}

/** What has been added to a link since this browser's last visit. */
export class News {
  #ids = $state.raw<string[]>([]);
  more = $state(false);
  readonly #set = $derived(new Set(this.#ids));
  #round = 0;

  constructor(
    private readonly key: string,
    private readonly ask: (after?: number) => Promise<Added>,
  ) {}

  get ids(): string[] {
    return this.#ids;
  }

  has(id: string): boolean {
    return this.#set.has(id);
  }

  /** After a failure the page is as good without, and nothing has counted as seen. */
  async refresh() {
    if (document.hidden) return;
    const round = ++this.#round;
    const seen = this.#read();
    const returning = Math.abs(Date.now() - (seen.at ?? 0)) > awayMs;
    const since = returning ? seen.latest : seen.since;
    const added = await this.ask(since).catch(() => undefined);
    if (!added || round !== this.#round) return;
    this.#write({ since: since ?? added.latest, latest: added.latest, at: Date.now() });
    const own = new Set(this.#read().own);
    this.#ids = added.ids.filter((id) => !own.has(id));
    this.more = added.more;
  }

  noteOwn(ids: string[]) {
    this.#write({ own: [...(this.#read().own ?? []), ...ids].slice(-mostOwn) });
  }

  #read(): Seen {
    return JSON.parse(localStorage.getItem(this.key) ?? '{}');
  }

  #write(changes: Seen) {
    localStorage.setItem(this.key, JSON.stringify({ ...this.#read(), ...changes }));
  }
}
