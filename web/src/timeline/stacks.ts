// A tile may stand for a whole stack, and what is done to a selection is done to all of its files.
import type { MediumSummary } from '../api/client';
import { offered, type Actions } from '../ui/action';
import type { MediaSource } from './source';

const stacksAtOnce = 100;

export const isStack = ({ stackSize = 1 }: MediumSummary) => stackSize > 1;

export const countFiles = (tiles: MediumSummary[]) => tiles.reduce((sum, { stackSize = 1 }) => sum + stackSize, 0);

/** The files behind tiles. Each looks like its tile in all that decides which actions are offered. */
async function filesOf(tiles: MediumSummary[], source: MediaSource): Promise<MediumSummary[]> {
  const files = new Map(tiles.map((tile) => [tile.id, tile]));
  const tops = tiles.filter(isStack).map(({ id }) => id);
  for (let start = 0; start < tops.length; start += stacksAtOnce) {
    for (const members of (await source.stacks?.(tops.slice(start, start + stacksAtOnce))) ?? []) {
      const tile = members.map(({ id }) => files.get(id)).find(Boolean);
      for (const member of members)
        files.set(member.id, { ...member, favourite: !!tile?.favourite, stackSize: members.length });
    }
  }
  return [...files.values()];
}

/** The actions for tiles, each reaching the files beneath. One that is only for a single medium gets the top. */
export function forWholeStacks(
  tiles: MediumSummary[],
  source: MediaSource,
  actions: (media: MediumSummary[]) => Actions,
): Actions {
  if (!tiles.some(isStack)) return actions(tiles);
  return offered(actions(tiles)).map((action) => ({
    ...action,
    async run() {
      const forFiles = offered(actions(await filesOf(tiles, source)));
      return (forFiles.find(({ label }) => label === action.label) ?? action).run();
    },
  }));
}
