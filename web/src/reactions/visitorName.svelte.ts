import { openDialog } from '../ui/dialogs.svelte';

const storageKey = 'visitor name';

/** What the visitor at this browser is called, at every link. */
class VisitorName {
  value = $state(localStorage.getItem(storageKey) ?? '');

  set(name: string) {
    this.value = name;
    localStorage.setItem(storageKey, name);
  }

  /** False says that they backed out. */
  async ask(): Promise<boolean> {
    const name = await openDialog(import('./NameDialog.svelte'), { current: this.value });
    if (name) this.set(name);
    return !!name;
  }
}

export const visitorName = new VisitorName();
