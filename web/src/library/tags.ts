// A tag is a keyword, with its parents before it if it has any: "Places|France|Paris".
import type { Medium } from '../api/client';

/** A medium's tags. A keyword that is part of a longer tag isn't repeated. */
export function tagsOf({ keywords, hierarchy = [] }: Pick<Medium, 'keywords' | 'hierarchy'>): string[] {
  const levels = new Set(hierarchy.flatMap((path) => path.split('|')));
  return [...keywords.filter((keyword) => !levels.has(keyword)), ...hierarchy];
}

export const shownTag = (tag: string) => tag.replaceAll('|', ' › ');

/** Reads a tag as it is shown, or as it is typed: "Places > France > Paris". */
export const typedTag = (text: string) =>
  text
    .split(/[|>›]/)
    .map((level) => level.trim())
    .filter(Boolean)
    .join('|');
