import {
  listMedia,
  listMonths,
  lookUpMedia,
  lookUpStacks,
  type Medium,
  type MediumSummary,
  type MonthCount,
  type StackLookup,
} from '../api/client';

export interface PageQuery {
  limit: number;
  cursor?: string;
  month?: string;
  skip?: number;
}

/** Where a gallery's media come from. */
export interface MediaSource {
  /** With it, pages are asked for by `month` and `skip`, and there is a scrubber. Without it, by `cursor`. */
  months?(): Promise<MonthCount[]>;
  page(query: PageQuery, signal?: AbortSignal): Promise<{ items: MediumSummary[]; nextCursor?: string }>;
  /** Media in full, for the viewer. The unknown are left out. */
  lookUp(ids: string[]): Promise<Medium[]>;
  /** Where a tile may stand for a stack: what the list holds of each medium's stack, the top first. */
  stacks?(ids: string[]): Promise<MediumSummary[][]>;
  /** And how many files all of its tiles stand for. */
  countFiles?(): Promise<number>;
}

/** A source's `lookUp` for a signed-in user. */
export const lookUp = async (ids: string[]) => (await lookUpMedia({ ids })).items;

/** A shelf or an album of the signed-in user. Stacks are closed, except in the trash, where every file must be seen. */
export const listSource = (list: Omit<StackLookup, 'ids'>): MediaSource => {
  const stacked = list.shelf !== 'trash';
  const stacks = async (ids: string[]) => (await lookUpStacks({ ...list, ids })).items.map(({ media }) => media);
  const countFiles = async () => (await listMonths(list)).items.reduce((sum, { count }) => sum + count, 0);
  return {
    months: async () => (await listMonths({ ...list, stacked })).items,
    page: (query, signal) => listMedia({ ...list, stacked, ...query }, { signal }),
    lookUp,
    stacks: stacked ? stacks : undefined,
    countFiles: stacked ? countFiles : undefined,
  };
};
