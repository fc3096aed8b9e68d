type Fields = Record<string, string | number | boolean | null | undefined>;

/** A record that is being edited. A field follows the server until the user changes it, and only changes are sent. */
export class Draft<Values extends Fields> {
  /** For binding: `bind:value={draft.fields.title}`. */
  readonly fields = new Proxy({} as Values, {
    get: (_, name: string) => (name in this.#edits ? this.#edits : this.#stored)[name],
    set: (_, name: string, value: Fields[string]) => {
      this.#edit(name, value);
      return true;
    },
  });

  #stored: Values;
  #edits = $state.raw<Fields>({});
  #saving = 0;

  constructor(source: () => Values) {
    this.#stored = $derived(source());
  }

  get changes(): Partial<Values> {
    const changed = Object.entries(this.#edits).filter(([name, value]) => value !== this.#stored[name]);
    return Object.fromEntries(changed) as Partial<Values>;
  }

  get dirty(): boolean {
    return Object.keys(this.changes).length > 0;
  }

  /** Sends the changes, if there are any. They stay changes if that fails. */
  async save<Result>(send: (changes: Partial<Values>) => Promise<Result>): Promise<Result | undefined> {
    if (!this.dirty) return;
    const sent = this.changes;
    this.#saving++;
    const result = await send(sent).finally(() => this.#saving--);
    // This holds until the source is read again, so the old values don't flash by.
    this.#stored = { ...this.#stored, ...sent };
    this.#edits = this.changes;
    return result;
  }

  #edit(name: string, value: Fields[string]) {
    this.#edits = { ...this.#edits, [name]: value };
    // A field that is put back follows the server again, unless a save is about to change it there.
    if (!this.#saving) this.#edits = this.changes;
  }
}
