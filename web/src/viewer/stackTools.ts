import { ArrowUpToLine, ImageMinus, Trash2, Ungroup } from 'lucide';
import type { MediumSummary } from '../api/client';
import { t as library } from '../library/messages';
import { isMine } from '../library/rights';
import { chooseTop, unstack } from '../library/stacks';
import { putInto, trashed } from '../library/undoable';
import type { Actions } from '../ui/action';
import { t } from './messages';

/** What its owner can do with the stack of the medium that is shown. The viewer's other tools act on that file alone. */
export function stackTools(medium: MediumSummary, stack: MediumSummary[]): Actions {
  const others = stack.filter(({ id }) => id !== medium.id);
  if (!others.length || !isMine(medium)) return [];
  return [
    stack[0]?.id !== medium.id && { label: t.putOnTop, icon: ArrowUpToLine, run: () => chooseTop(medium) },
    others.length > 1 && { label: t.takeOut, icon: ImageMinus, run: () => unstack([medium]) },
    { label: t.unstackAll(stack.length), icon: Ungroup, run: () => unstack(stack) },
    { label: t.trashOthers(others.length), icon: Trash2, run: () => putInto(trashed, others, library.trashed) },
  ];
}
