// A search is a query string, in the address and when it is saved.
import type { searchMedia } from '../api/client';

type Asked = NonNullable<Parameters<typeof searchMedia>[0]>;

const texts = ['q', 'to', 'kind', 'bounds', 'placeId', 'like', 'camera', 'lens'] as const;
const names = [...texts, 'from', 'favourite', 'personId', 'tag', 'type', 'stars'];

/** The part of an address that says what is searched for, always in the same order. It is empty if nothing is. */
export function questionIn(query: URLSearchParams): string {
  const pairs = names.flatMap((name) => query.getAll(name).map((value) => [name, value]));
  return new URLSearchParams(pairs.filter(([, value]) => value)).toString();
}

/** The arguments of `searchMedia`. The server judges their values. */
export function argumentsOf(question: string): Asked {
  const query = new URLSearchParams(question);
  return {
    ...Object.fromEntries(texts.map((name) => [name, query.get(name) ?? undefined])),
    $from: query.get('from') ?? undefined,
    $type: (query.get('type') ?? undefined) as Asked['$type'],
    favourite: query.has('favourite') || undefined,
    stars: Number(query.get('stars')) || undefined,
    personId: query.getAll('personId'),
    tag: query.getAll('tag'),
    order: 'relevance',
  };
}
