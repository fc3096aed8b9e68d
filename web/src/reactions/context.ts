// All that the first load holds of reactions. An album's page provides them, and its tiles, viewer and slideshow show them.
import { getContext, setContext } from 'svelte';
import type { Reactions } from './reactions.svelte';

const key = Symbol();

export const provideReactions = (reactions: Reactions) => setContext(key, reactions);

/** Call it while a component mounts. What it returns gives the reactions, while the enclosing album has any. */
export function enclosingReactions(): () => Reactions | undefined {
  const reactions = getContext<Reactions | undefined>(key);
  return () => (reactions?.offered ? reactions : undefined);
}

/** Where localStorage keeps the comments that a user, or the visitor of a link, hasn't sent yet. */
export const draftsKey = (writer: string) => `comment drafts ${writer}`;
