import { onMount } from 'svelte';
import { HistoryWriter, type Entry } from './history';

const newVisit = () => Math.random().toString(36).slice(2);

function currentEntry(): Entry {
  if (!history.state?.visit) history.replaceState({ visit: newVisit() }, '');
  return history.state;
}

/** Where the user is. It changes at once, and the browser's history follows. */
class Router {
  path = $state(location.pathname);
  #search = $state(location.search);
  readonly query = $derived(new URLSearchParams(this.#search));
  visit = $state(currentEntry().visit);

  /** An overlay is a layer that the query names. Any other is open while it has a closer. */
  #layers = currentEntry().layers ?? [];
  readonly #closers = new Map<string, () => void>();
  readonly #history = new HistoryWriter(() => this.#travelled());

  constructor() {
    history.scrollRestoration = 'manual';
    addEventListener('click', (event) => this.#follow(event));
  }

  /** Goes to another page. */
  go(url: string, { replace = false } = {}) {
    // What isn't in the address can't be returned to, so the new page takes over its entry.
    const top = this.#layers.at(-1);
    const takesOver = top !== undefined && !this.query.has(top);
    this.#closers.clear();
    this.visit = newVisit();
    this.#layers = [];
    this.#write(url, replace || takesOver);
  }

  /** This page's address with some of its query changed; an empty value removes the name, and a list repeats it. */
  urlWith(changes: Record<string, string | string[] | undefined>): string {
    const query = new URLSearchParams(this.#search);
    for (const [name, value] of Object.entries(changes)) {
      const [first, ...others] = [value ?? []].flat();
      if (first) query.set(name, first);
      else query.delete(name);
      for (const other of others) query.append(name, other);
    }
    const text = query.toString();
    return text ? `${this.path}?${text}` : this.path;
  }

  /** Changes the query and leaves the history as it is. */
  setQuery(changes: Record<string, string | string[] | undefined>) {
    this.#write(this.urlWith(changes), true);
  }

  /** Opens something over the page, which Back closes. */
  openOverlay(name: string, value: string) {
    if (this.query.has(name)) this.setQuery({ [name]: value });
    else this.#addLayer(name, this.urlWith({ [name]: value }));
  }

  closeOverlay(name: string) {
    if (!this.query.has(name)) return;
    const depth = this.#layers.lastIndexOf(name);
    if (depth < 0) return this.setQuery({ [name]: undefined });
    this.#history.back(this.#layers.length - depth);
    this.#dropLayers(depth);
  }

  /**
   * Has Back call `close` rather than leave, until the function that it returns is called.
   * The entry then stays, to be used again or passed over: going back would cancel a download that has just begun.
   */
  catchBack(name: string, close: () => void): () => void {
    this.#addLayer(name, this.urlWith({}));
    this.#closers.set(name, close);
    return () => void (this.#closers.get(name) === close && this.#closers.delete(name));
  }

  #isOpen(layer: string) {
    return this.query.has(layer) || this.#closers.has(layer);
  }

  #addLayer(name: string, url: string) {
    const top = this.#layers.at(-1);
    const takesOver = top !== undefined && !this.#isOpen(top);
    this.#layers = [...(takesOver ? this.#layers.slice(0, -1) : this.#layers), name];
    this.#write(url, takesOver);
  }

  /** The rest of the address stays, though it may have changed since those layers were opened. */
  #dropLayers(depth: number) {
    const dropped = this.#layers.slice(depth);
    this.#layers = this.#layers.slice(0, depth);
    this.setQuery(Object.fromEntries(dropped.map((name) => [name, undefined])));
    for (const name of dropped) this.#closers.get(name)?.();
  }

  #travelled() {
    const { visit, layers = [] } = currentEntry();
    if (visit !== this.visit || layers.length >= this.#layers.length) {
      this.path = location.pathname;
      this.#search = location.search;
      this.visit = visit;
      this.#layers = layers;
      return;
    }
    const closesSomething = this.#layers.slice(layers.length).some((name) => this.#isOpen(name));
    this.#dropLayers(layers.length);
    if (!closesSomething) history.back();
  }

  #write(url: string, replace: boolean) {
    const { pathname, search } = new URL(url, location.href);
    this.path = pathname;
    this.#search = search;
    this.#history[replace ? 'replace' : 'push']({ visit: this.visit, layers: this.#layers }, url);
  }

  #follow(event: MouseEvent) {
    const link = (event.target as Element).closest('a');
    if (!link || link.origin !== location.origin || link.target || link.hasAttribute('download')) return;
    if (!isPlainClick(event) || link.hash || /^\/(api|files)\//.test(link.pathname)) return;
    event.preventDefault();
    this.go(link.href, { replace: link.href === location.href });
  }
}

export const router = new Router();

/** Whether a click asks for nothing special, such as a new tab. */
export const isPlainClick = (event: MouseEvent) =>
  !(event.defaultPrevented || event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);

/** On a phone or a tablet, Back is how people close things. */
export const backCloses = () => matchMedia('(width < 760px), (pointer: coarse)').matches;

/** There, Back calls `close` for as long as the component that asks is mounted. */
export function closeOnBack(name: string, close: () => void) {
  onMount(() => (backCloses() ? router.catchBack(name, close) : undefined));
}

/** A value that is there again when Back or a reload returns to this visit. */
export function visitMemory<Value>(name: string) {
  const key = `${router.visit} ${name}`;
  return {
    read: () => JSON.parse(sessionStorage.getItem(key) ?? 'null') as Value | null,
    write: (value: Value) => sessionStorage.setItem(key, JSON.stringify(value)),
  };
}
