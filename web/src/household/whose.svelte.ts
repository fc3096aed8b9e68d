import { session } from '../account/session.svelte';

export const choices = ['both', 'mine', 'theirs'] as const;
export type Choice = (typeof choices)[number];

/** The parameters by which a request says whose media it wants. */
export interface WhoseQuery {
  household?: boolean;
  withoutMine?: boolean;
}

export const queries: Record<Choice, WhoseQuery> = {
  both: { household: true },
  mine: {},
  theirs: { household: true, withoutMine: true },
};

/** Whose photos the timeline, the search, the map and the people show. Each device remembers it for each account. */
class Whose {
  readonly #key = $derived(`whose ${session.me?.id}`);
  #wanted = $derived(choices.find((choice) => choice === localStorage.getItem(this.#key)) ?? 'both');

  /** There is somebody else's library or album to choose. */
  readonly offered = $derived(!!session.me?.household);
  readonly choice: Choice = $derived(this.offered ? this.#wanted : 'mine');
  readonly query = $derived(queries[this.choice]);

  choose(choice: Choice) {
    localStorage.setItem(this.#key, choice);
    this.#wanted = choice;
  }
}

export const whose = new Whose();
