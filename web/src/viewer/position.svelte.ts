import { untrack } from 'svelte';
import { isPassing, type Medium, type MediumSummary } from '../api/client';
import { explainProblem } from '../api/explain';
import { Retry } from '../api/retry.svelte';
import type { MediaList } from '../timeline/list.svelte';
import { locate } from '../timeline/locate';
import { isStack } from '../timeline/stacks';
import { toast } from '../ui/toasts.svelte';

/** Where the viewer is in its list, with the details of the media around it. Make it while a component mounts. */
export class Position {
  details = $state.raw(new Map<string, Medium>());
  /** Why the server's last answer didn't come. */
  failure = $state.raw<unknown>();
  readonly retry = new Retry();

  #lastStack = $state.raw<MediumSummary[]>([]);
  /** What the list holds of the medium's stack, the top first, once that has come. */
  readonly stack = $derived.by(() => (this.#lastStack.some(({ id }) => id === this.id()) ? this.#lastStack : []));
  /** A medium beneath a stack's top is where that top is. */
  readonly index = $derived.by(() =>
    [this.id(), ...this.stack.map(({ id }) => id)].map((id) => this.list.indexOf(id)).find((at) => at !== undefined),
  );
  /** What is shown. A medium that isn't in the list, but can be looked up, shows alone. */
  readonly medium: MediumSummary | undefined = $derived.by(() => {
    const listed = this.#tile();
    return listed ?? this.stack.find(({ id }) => id === this.id()) ?? this.details.get(this.id());
  });
  /** The same with its details, once they have come. */
  readonly full = $derived.by(() => this.details.get(this.id()));
  readonly slides = $derived.by(() => {
    // Two pages that were read at different moments may both hold a medium.
    const byId = new Map<string, { medium: MediumSummary; offset: number }>();
    for (const offset of [-1, 1, 0]) {
      const medium = offset ? this.#neighbour(offset) : this.medium;
      if (medium) byId.set(medium.id, { medium, offset });
    }
    return [...byId.values()].sort((a, b) => a.offset - b.offset);
  });

  /** The list's version when each medium was last looked up. */
  readonly #askedAt = new Map<string, number>();
  #last?: { index: number; medium: MediumSummary };
  #open = true;

  constructor(
    private readonly list: MediaList,
    private readonly id: () => string,
    readonly show: (id: string) => void,
    private readonly close: () => void,
  ) {
    $effect(() => () => (this.#open = false));
    $effect(() => {
      const around = [1, -1, 2].flatMap((offset) => this.#neighbour(offset)?.id ?? []);
      const near = this.index === undefined ? [] : [id(), ...around];
      void this.retry.round;
      void this.#lookUp(near, list.version);
    });
    $effect(() => {
      const wanted = id();
      void [list.version, this.retry.round];
      untrack(() => this.#readStack(wanted).catch((error: unknown) => this.#fail(error)));
    });
    $effect(() => {
      const wanted = id();
      const index = this.index;
      void [list.version, this.retry.round];
      const medium = untrack(() => this.medium);
      if (index !== undefined && medium) this.#last = { index, medium };
      else untrack(() => this.#seek(wanted).catch((error: unknown) => this.#fail(error)));
    });
  }

  has(offset: number): boolean {
    return this.index !== undefined && this.index + offset >= 0 && this.index + offset < this.list.count;
  }

  /** False at the end of the list. */
  async step(by: number): Promise<boolean> {
    const next = this.#neighbour(by) ?? (this.index !== undefined && (await this.list.read(this.index + by)));
    if (next && this.#open) this.show(next.id);
    return !!next;
  }

  /** Reads the current medium's details again. */
  refresh() {
    this.#askedAt.delete(this.id());
    void this.#lookUp([this.id()], this.list.version);
  }

  /** The medium, if the list has a tile of its own for it. */
  #tile() {
    const index = this.list.indexOf(this.id());
    return index === undefined ? undefined : this.list.at(index);
  }

  async #readStack(id: string) {
    const tile = this.#tile();
    const version = this.list.version;
    const [stack = []] = tile && !isStack(tile) ? [] : ((await this.list.source.stacks?.([id])) ?? []);
    if (this.id() === id && this.list.version === version) this.#lastStack = stack;
  }

  #neighbour(offset: number) {
    return this.index === undefined ? undefined : this.list.at(this.index + offset);
  }

  async #lookUp(near: string[], version: number) {
    const ids = near.filter((id) => this.#askedAt.get(id) !== version);
    if (!ids.length) return;
    for (const id of ids) this.#askedAt.set(id, version);
    try {
      const found = await this.list.source.lookUp(ids);
      this.#remember(found.filter(({ id }) => this.#askedAt.get(id) === version));
    } catch (error) {
      for (const id of ids) this.#askedAt.delete(id);
      this.#fail(error);
    }
  }

  #fail(error: unknown) {
    this.failure = error;
    if (isPassing(error)) this.retry.fail();
  }

  #remember(media: Medium[]) {
    this.failure = undefined;
    this.retry.succeed();
    this.details = new Map([...this.details, ...media.map((medium) => [medium.id, medium] as const)]);
  }

  /** Finds a medium that was opened by its address or has a new date. One that left the list gives way to the next. */
  async #seek(id: string) {
    const last = this.#last?.medium.id === id ? this.#last : undefined;
    const stillWanted = () => this.#open && this.id() === id && this.index === undefined;
    const [medium] = await this.list.source.lookUp([id]);
    if (medium) this.#remember([medium]);
    if (medium && medium.takenLocal !== last?.medium.takenLocal) await this.list.find(medium);
    if (!stillWanted()) return;
    const next = last && (await this.list.read(await locate(this.list, last.medium, last.index)));
    if (!stillWanted() || (medium && !last)) return;
    if (next) return this.show(next.id);
    if (!last) toast(explainProblem({ code: 'not_found' }), { failure: true });
    this.close();
  }
}
