import type { IconNode } from 'lucide';

/** Something that a toolbar or a menu offers. */
export interface Action {
  label: string;
  icon: IconNode;
  /** An error becomes a toast. Answering false says that the user backed out. */
  run: () => unknown;
  /** In a toolbar, it gets a button of its own: always, or only where there is room. */
  pinned?: boolean | 'wide';
  filled?: boolean;
  danger?: boolean;
  /** It is meant to be used several times in a row, so it doesn't wait for itself. */
  repeats?: boolean;
  /** Something else takes the place of what it acts on, so a second press that follows at once is dropped. */
  removes?: boolean;
  /** Its shortcut, as `KeyboardEvent.key`. */
  key?: string;
}

/** Actions in which a condition may stand for one that doesn't apply. */
export type Actions = (Action | false | undefined)[];

export const offered = (actions: Actions) => actions.filter((action) => !!action);

/** What tells an action from its neighbours. The label of one with a shortcut may flip, as a favourite's does. */
export const identityOf = ({ key, label }: Action) => key ?? label;

/** The shortcut that a key press stands for: a Mac's Delete is Backspace, and a Korean layout's F types ㄹ. */
export function shortcutOf({ key, code }: KeyboardEvent): string {
  if (key === 'Backspace') return 'Delete';
  return /^Key/.test(code) && !/^[a-z]$/i.test(key) ? code.slice(3).toLowerCase() : key;
}

/** Whether a key press is a plain shortcut for the layer that `element` is in, rather than typing. */
export const isShortcutFor = (element: Element | undefined, event: KeyboardEvent) =>
  !(event.ctrlKey || event.metaKey || event.altKey) && isKeyFor(element, event);

/** The same, whatever keys are held with it. */
export function isKeyFor(element: Element | undefined, event: KeyboardEvent): boolean {
  const target = event.target as Element;
  const topDialog = [...document.querySelectorAll('dialog[open]')].at(-1) ?? null;
  return (
    !event.defaultPrevented &&
    !target.closest('input:not([type=checkbox]), textarea, select, [role=menu]') &&
    (element?.closest('dialog') ?? null) === topDialog
  );
}
