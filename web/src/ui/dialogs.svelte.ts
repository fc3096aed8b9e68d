import { getContext, setContext, type Component } from 'svelte';
import { withMessages } from '../i18n/catalogue.svelte';
import { showWait } from './waiting.svelte';

/** What a dialog's component gets beside its own props. Closing with no result means that the user backed out. */
export interface Closable<Result = true> {
  close: (result?: Result) => void;
}

interface OpenDialog {
  view: Component<Closable<never>>;
  props: Closable<never>;
}

class Dialogs {
  open = $state.raw<OpenDialog[]>([]);
}
export const dialogs = new Dialogs();

/** Shows a component that wraps `Dialog`, given as `import('./X.svelte')`, and waits for its result. One that is
 * open already isn't shown again, and gives no result. */
export async function openDialog<Props extends Closable<never>>(
  loading: Promise<{ default: Component<Props> }>,
  props: Omit<Props, 'close'>,
): Promise<Parameters<Props['close']>[0]> {
  const view = (await showWait(withMessages(loading))).default as OpenDialog['view'];
  if (dialogs.open.some((other) => other.view === view)) return undefined;
  return new Promise((resolve) => {
    const close = (result?: never) => {
      dialogs.open = dialogs.open.filter((other) => other !== dialog);
      resolve(result);
    };
    const dialog: OpenDialog = { view, props: { ...props, close } };
    dialogs.open = [...dialogs.open, dialog];
  });
}

/** What a form tells the dialog that it is in. */
interface Frame {
  /** How many of its forms are waiting for the server. */
  submitting: number;
}

const frameKey = Symbol();
export const provideFrame = (frame: Frame) => setContext(frameKey, frame);
export const enclosingFrame = () => getContext<Frame | undefined>(frameKey);

export interface Question {
  title: string;
  text: string;
  /** All that goes. A condition may stand for a line that doesn't apply. */
  list?: (string | false | undefined)[];
  /** The label of the button that says yes. */
  action: string;
  danger?: boolean;
  /** Does it while the question is still open, which then shows why if it fails. */
  run?: () => unknown;
}

/**
 * Asks before something that can't be undone. A question with figures is given as a function that reads them: it is
 * called now and again at the yes, which counts only if the question is still the same.
 */
export async function confirm(question: Question | (() => Promise<Question>)): Promise<boolean> {
  const props =
    typeof question === 'function' ? { first: await showWait(question()), read: question } : { first: question };
  return !!(await openDialog(import('./Confirm.svelte'), props));
}
