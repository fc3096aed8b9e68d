// Reading people, and what can be done with them.
import { change } from '../account/session.svelte';
import { batchSize, editPerson, listPeople, mergePeople, type Person } from '../api/client';
import type { WhoseQuery } from '../household/whose.svelte';
import { confirm, openDialog } from '../ui/dialogs.svelte';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

export const nameOf = ({ name }: { name: string }) => name || t.unnamed;
export const isOwn = ({ ownerId }: Person) => !ownerId;
export const mayName = (person: Person) => isOwn(person) || !!person.canName;
export const pageOf = (personId: string) => `/people/${personId}`;

/** Without case and accents, and with Korean syllables taken apart, so that one that is half typed matches. */
const folded = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export interface PeopleQuery {
  hidden?: boolean;
  /** Only those whose names have this. */
  typed?: string;
  /** By default they are the user's own. */
  whose?: WhoseQuery;
}

/** Reads the first people, or with `typed` the first whose names have it. The named ones come before all others. */
export async function firstPeople(wanted: number, { hidden = false, typed = '', whose }: PeopleQuery = {}) {
  const text = folded(typed.trim());
  const limit = text ? batchSize : Math.min(wanted, batchSize);
  const people = new Map<string, Person>(); // someone may move to the next page meanwhile
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await listPeople({ ...whose, hidden: hidden || undefined, limit, cursor });
    for (const person of items) if (folded(person.name).includes(text)) people.set(person.id, person);
    cursor = text && !items.at(-1)?.name ? undefined : nextCursor;
  } while (cursor && people.size < wanted);
  return { people: [...people.values()].slice(0, wanted), more: !!cursor || people.size > wanted };
}

/** Answers with the person as they are then, who is another if the user chose to merge. */
export const askName = (person: Person) => openDialog(import('./NameDialog.svelte'), { person });

/** Asks first, and answers with the one that they all become: the first that has a name. */
export async function merge(people: Person[]): Promise<Person | undefined> {
  const kept = people.find(({ name }) => name) ?? people[0];
  if (!kept) return undefined;
  const agreed = await confirm({
    title: t.mergeTitle(people.length),
    text: t.mergeText(kept.name),
    action: t.merge,
    run: () => change(mergePeople(kept.id, { personIds: people.map(({ id }) => id) })),
  });
  return agreed ? kept : undefined;
}

export async function setHidden(people: Person[], hidden: boolean) {
  async function set(value: boolean) {
    for (const { id } of people) await editPerson(id, { hidden: value });
  }
  await change(set(hidden));
  if (hidden) toast(t.hidden, { undo: () => change(set(false)) });
}
