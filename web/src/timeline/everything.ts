// When all of a list is selected, only what is in sight is loaded. The rest is asked for when an action needs it.
import { allPages, type MediumSummary } from '../api/client';
import { Explained } from '../api/explain';
import { identityOf, offered, type Actions } from '../ui/action';
import { showWait } from '../ui/waiting.svelte';
import { t } from './messages';
import type { Selection } from './selection.svelte';
import type { MediaSource } from './source';

async function readAll(selection: Selection, source: MediaSource): Promise<MediumSummary[]> {
  // The button that was pressed went by the loaded media, so the others take their word on being favourites.
  const favourite = selection.media.every((medium) => medium.favourite);
  const all = await allPages(async (paging) => {
    const { items, nextCursor } = await source.page(paging);
    // Without their pictures' addresses, even a whole library's media take little memory.
    const light = items.map((medium) => ({ ...medium, favourite, tileUrl: null, placeholder: undefined }));
    return { items: light.filter((medium) => selection.has(medium)), nextCursor };
  });
  return [...new Map(all.map((medium) => [medium.id, medium])).values()];
}

/** The actions for a selection, each reaching what isn't loaded too. */
export function forWholeSelection(
  selection: Selection,
  source: MediaSource,
  actions: (media: MediumSummary[]) => Actions,
): Actions {
  if (!selection.all) return actions(selection.media);
  return offered(actions(selection.media)).map((action) => ({
    ...action,
    async run() {
      const media = await showWait(readAll(selection, source));
      // The user may have given up while that was read.
      if (!selection.all || !media.length) return false;
      const forAll = offered(actions(media)).find((other) => identityOf(other) === identityOf(action));
      if (!forAll) throw new Explained(t.notForAll);
      return forAll.run();
    },
  }));
}
