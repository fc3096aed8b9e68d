// Save to my library. The server copies for a while at each request, and says which media it hasn't got to.
import { change } from '../account/session.svelte';
import { saveMedia, type MediumSummary, type Saved } from '../api/client';
import { explain, explainProblem } from '../api/explain';
import { t as library } from '../library/messages';
import { isMine } from '../library/rights';
import { lookUp } from '../timeline/source';
import { toast } from '../ui/toasts.svelte';
import { t } from './messages';

/** Few enough for the count to move, and for a full quota to end it soon. */
const atOnce = 25;

class Saving {
  readonly answers: Saved[] = [];
  /** The one that the server was copying when a request's time ran out. It may be done by the next. */
  #underWay?: string;

  constructor(private readonly ids: string[]) {}

  async run() {
    for (let start = 0; start < this.ids.length && !this.#isFull; start += atOnce) {
      // One that is no longer shared would have the whole request refused.
      let due = (await lookUp(this.ids.slice(start, start + atOnce))).map(({ id }) => id);
      while (due.length) {
        toast(t.saving(this.answers.length + 1, this.ids.length));
        due = await this.#ask(due);
      }
    }
  }

  get #isFull() {
    return this.answers.some(({ code }) => code === 'quota_exceeded');
  }

  /** Answers with those that are still pending. */
  async #ask(ids: string[]) {
    const pending: string[] = [];
    for (const item of (await saveMedia({ ids })).items) {
      if (item.status === 'pending') pending.push(item.id);
      else if (item.status === 'duplicate' && item.id === this.#underWay)
        this.answers.push({ ...item, status: 'saved' });
      else this.answers.push(item);
    }
    this.#underWay = pending[0];
    return pending;
  }
}

/** Copies other people's media, and says what became of them. It answers false unless all are in the library now. */
export async function saveToLibrary(media: MediumSummary[]) {
  const ids = media.filter((medium) => !isMine(medium)).map(({ id }) => id);
  const saving = new Saving(ids);
  const failure = await change(saving.run()).then(() => '', explain);
  const count = (wanted: (item: Saved) => unknown) => saving.answers.filter(wanted).length;
  const saved = count(({ status }) => status === 'saved');
  const had = count(({ status }) => status === 'duplicate') + media.length - ids.length;
  const reduced = count((item) => item.reduced);
  const left = media.length - saved - had;
  const reasons = new Set(saving.answers.filter(({ code }) => code).map(explainProblem));
  const why = [...reasons, failure].filter(Boolean).join(' ');
  const parts = [
    saved && t.saved(saved),
    reduced && t.reduced(reduced),
    had && t.hadAlready(had),
    left && (why ? t.notSaved(left) : library.gone(left)),
    why,
  ];
  toast(parts.filter(Boolean).join('. '), { failure: left > 0 });
  return !left;
}
