// A gallery that mixes several people's media tells its tiles whose they are.
import { getContext, setContext } from 'svelte';
import type { MediumSummary } from '../api/client';

/** It answers nothing for a medium that needs no mark. */
type OwnerOf = (medium: MediumSummary) => { label: string; initial?: string } | undefined;

const key = Symbol('owners');

/** Has the tiles within the calling component marked. */
export const markOwners = (ownerOf: OwnerOf) => setContext(key, ownerOf);

export const markedOwners = () => getContext<OwnerOf | undefined>(key);
