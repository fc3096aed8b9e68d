/** What an entry of the browser's history holds. A visit is one stay on a page. */
export interface Entry {
  visit: string;
  /** The names of what was opened over the page. Each has an entry of its own, and this is the last one's. */
  layers?: string[];
}

type Step = { write: 'pushState' | 'replaceState'; entry: Entry; url: string } | { back: number };

// Safari throws at the 101st write in 30 seconds, which a held arrow key reaches in three.
const busyWrites = 40;
const busyMs = 30_000;
const pauseMs = 1000;
// A browser says nothing of a way back that it didn't take.
const rewindMs = 2000;

const replaces = (step?: Step) => !!step && 'write' in step && step.write === 'replaceState';

/** Writes the browser's history in order, though going back takes a while, and no faster than browsers allow. */
export class HistoryWriter {
  #steps: Step[] = [];
  #recentWrites = 0;
  #pause?: ReturnType<typeof setTimeout>;
  #rewinding?: ReturnType<typeof setTimeout>;

  /** `travelled` hears of the moves that the user makes. */
  constructor(travelled: () => void) {
    addEventListener('popstate', () => {
      if (this.#rewinding) return this.#rewound();
      this.#steps = [];
      travelled();
    });
  }

  push(entry: Entry, url: string) {
    this.#steps.push({ write: 'pushState', entry, url });
    this.#run();
  }

  replace(entry: Entry, url: string) {
    if (replaces(this.#steps.at(-1))) this.#steps.pop();
    this.#steps.push({ write: 'replaceState', entry, url });
    this.#run();
  }

  back(entries: number) {
    this.#steps.push({ back: entries });
    this.#run();
  }

  #run() {
    const canWait = this.#steps.length === 1 && replaces(this.#steps[0]);
    if (!canWait || this.#recentWrites < busyWrites) return this.#flush();
    this.#pause ??= setTimeout(() => this.#flush(), pauseMs);
  }

  #flush() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    while (!this.#rewinding) {
      const step = this.#steps.shift();
      if (!step) return;
      if ('back' in step) {
        this.#rewinding = setTimeout(() => this.#rewound(), rewindMs);
        history.go(-step.back);
      } else {
        history[step.write](step.entry, '', step.url);
        this.#recentWrites++;
        setTimeout(() => this.#recentWrites--, busyMs);
      }
    }
  }

  #rewound() {
    clearTimeout(this.#rewinding);
    this.#rewinding = undefined;
    this.#flush();
  }
}
