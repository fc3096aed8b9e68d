import { change } from '../account/session.svelte';
import { editMedia, isPassing, problemOf, statusOf, type Medium } from '../api/client';
import { explain } from '../api/explain';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';
import { unsavedKey } from './unsaved';

interface Edit {
  name: string;
  text: string;
  /** The saved caption that the user saw, and the only one that this may replace. */
  was: string;
  saving?: boolean;
  /** Why the last try didn't save it. */
  trouble?: { conflict: boolean; words: string };
}

const retryMs = 3000;

const isUnsaved = (edit?: Edit): edit is Edit => !!edit && edit.text !== edit.was;

/** The captions that are being edited. Each is kept until the server has it, whatever becomes of its field. */
class Captions {
  /** The medium whose field is on screen, which says by itself what went wrong. */
  shownId?: string;

  #edits = $state<Record<string, Edit>>(JSON.parse(sessionStorage.getItem(unsavedKey) ?? '{}'));
  #sending = Promise.resolve();
  #retry?: ReturnType<typeof setTimeout>;

  constructor() {
    addEventListener('online', () => this.saveAll());
    // Leaving the page is leaving the field. A phone that closes a hidden page says nothing more.
    addEventListener('pagehide', () => this.saveAll({ keepalive: true }));
    addEventListener('visibilitychange', () => document.hidden && this.saveAll({ keepalive: true }));
    addEventListener('beforeunload', (event) => {
      if (Object.values(this.#edits).some(({ trouble }) => trouble)) event.preventDefault();
    });
  }

  of(id: string): Readonly<Edit> | undefined {
    return this.#edits[id];
  }

  isUnsaved(id: string): boolean {
    return isUnsaved(this.#edits[id]);
  }

  type({ id, name, caption }: Medium, text: string) {
    this.#edits[id] ??= { name, text, was: caption };
    this.#edits[id].text = text;
    if (!this.isUnsaved(id)) this.#edits[id].trouble = undefined;
    this.#store();
  }

  /** Call it when the medium was read afresh: a field without changes then shows what the server has. */
  follow(id: string) {
    if (!this.isUnsaved(id) && !this.#edits[id]?.saving) this.discard(id);
  }

  discard(id: string) {
    this.#edits = Object.fromEntries(Object.entries(this.#edits).filter(([other]) => other !== id));
    this.#store();
  }

  /** Saves the user's text in place of the caption that came meanwhile, which they have now seen. */
  insist({ id, caption }: Medium) {
    const edit = this.#edits[id];
    if (!edit) return;
    edit.was = caption;
    edit.trouble = undefined;
    this.#store();
    this.save(id);
  }

  /** One is sent at a time, so that an older text never arrives after a newer one. */
  save(id: string, options: RequestInit = {}) {
    this.#sending = this.#sending.then(() => this.#send(id, options));
  }

  saveAll(options: RequestInit = {}) {
    for (const id of Object.keys(this.#edits)) this.save(id, options);
  }

  async #send(id: string, { keepalive }: RequestInit) {
    const edit = this.#edits[id];
    if (!isUnsaved(edit) || edit.trouble?.conflict) return;
    const { text, was } = edit;
    edit.saving = true;
    try {
      const saved = editMedia({ ids: [id], caption: text, captionWas: was }, { keepalive });
      await change(saved.then(() => this.#saved(edit, text)));
    } catch (error) {
      this.#failed(id, edit, error);
    }
    edit.saving = false;
  }

  #saved(edit: Edit, text: string) {
    if (edit.trouble) toast(t.captionSaved(edit.name));
    edit.was = text;
    edit.trouble = undefined;
    edit.saving = false;
    this.#store();
  }

  #failed(id: string, edit: Edit, error: unknown) {
    const conflict = problemOf(error)?.code === 'caption_changed';
    const words = conflict ? t.captionConflict : isPassing(error) ? t.captionWaits : explain(error);
    const gone = statusOf(error) === 404;
    const isNews = words !== edit.trouble?.words;
    if (gone || (isNews && id !== this.shownId)) toast(`${t.captionNotSaved(edit.name)} ${words}`, { failure: true });
    edit.trouble = { conflict, words };
    if (gone) this.discard(id);
    if (!isPassing(error)) return;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.saveAll(), retryMs);
  }

  #store() {
    const unsaved = Object.entries(this.#edits)
      .filter(([, edit]) => isUnsaved(edit))
      .map(([id, { name, text, was }]) => [id, { name, text, was }]);
    if (unsaved.length) sessionStorage.setItem(unsavedKey, JSON.stringify(Object.fromEntries(unsaved)));
    else sessionStorage.removeItem(unsavedKey);
  }
}

export const captions = new Captions();
