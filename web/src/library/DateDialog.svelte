<script lang="ts">
  import { untrack } from 'svelte';
  import { change } from '../account/session.svelte';
  import { batchesOf, lookUpDates, setDates, type MediumDate, type MediumSummary } from '../api/client';
  import { Explained, explainProblem } from '../api/explain';
  import { formatWallClock, parseWallClock } from '../i18n/format';
  import { knownLength } from '../i18n/taken';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Select from '../ui/Select.svelte';
  import Switch from '../ui/Switch.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { idsOf } from './actions';
  import { t } from './messages';

  let { media, close }: { media: MediumSummary[] } & Closable = $props();

  const lastYear = 8999;
  const wallClocks = (dated: { takenLocal: string }[]) => dated.map(({ takenLocal }) => takenLocal).sort();
  const shown = untrack(() => wallClocks(media));
  const earliest = shown[0] ?? '';
  const latest = shown.at(-1) ?? '';

  let chosen = $state(earliest);
  let shifting = $state(true);

  type Precision = keyof typeof t.precisions;
  const precisions = untrack(() => [...new Set(media.map(({ takenPrecision }) => takenPrecision))]);
  const shared = (precisions.length === 1 && precisions[0]) || 'time';
  let precision = $state<Precision>(shared);
  let day = $state(earliest.slice(0, 10));
  let month = $state(earliest.slice(5, 7));
  let year = $state(Number(earliest.slice(0, 4)));
  const months = Array.from({ length: 12 }, (_, at) => String(at + 1).padStart(2, '0'));
  const hint = $derived(media.length > 1 ? t.allTheSameDate(media.length) : t.originalUntouched);
  /** Read once, so that a second try after a failure neither shifts twice nor forgets what Undo restores. */
  let before: MediumDate[] | undefined;

  const msOf = (local: string) => parseWallClock(local.slice(0, 19)).getTime();

  /** What a date becomes when `first` becomes the chosen one. Its fraction of a second stays. */
  function shifted(local: string, first: string): string {
    const moved = new Date(msOf(local) + msOf(chosen) - msOf(first));
    return moved.getUTCFullYear() <= lastYear ? moved.toISOString().slice(0, 19) + local.slice(19) : '';
  }

  function dateFor({ takenLocal, origin }: MediumDate, first: string): string {
    if (precision !== 'time') return { day, month: `${year}-${month}`, year: `${year}` }[precision];
    const known = shifting && shared === 'time' && origin?.precision;
    if (!known) return shifted(shifting ? takenLocal : first.slice(0, 19), first);
    // Among exact times, a day, a month or a year goes where its middle does, and gets no finer.
    const middle = { day: 'T12:00:00', month: '-16', year: '-07-02' }[known];
    return shifted(takenLocal.slice(0, knownLength[known]) + middle, first).slice(0, knownLength[known]);
  }

  const asKnown = ({ takenLocal, origin }: MediumDate) =>
    takenLocal.slice(0, origin?.precision && knownLength[origin.precision]);

  async function readDates() {
    const dates: MediumDate[] = [];
    for (const ids of batchesOf(idsOf(media))) dates.push(...(await lookUpDates({ ids })).items);
    if (!dates.length) throw new Explained(explainProblem({ code: 'not_found' }));
    return dates;
  }

  async function write(dates: MediumDate[]) {
    for (const items of batchesOf(dates)) await setDates({ items });
  }

  async function submit() {
    // Saving the date as it was shown must not put it back over another device's change.
    if (precision === 'time' && shared === 'time' && shifting && !before && msOf(chosen) === msOf(earliest))
      return close(true);
    const old = (before ??= await readDates());
    const [first = ''] = wallClocks(old);
    const dates = old.map((date) => ({ id: date.id, takenLocal: dateFor(date, first) }));
    if (dates.some(({ takenLocal }) => !takenLocal)) throw new Explained(t.tooLate);
    await change(write(dates));
    const changed = old.filter((date, at) => asKnown(date) !== dates[at]?.takenLocal).length;
    toast(t.dateChanged(changed), { undo: () => change(write(old)), touched: changed });
    close(true);
  }
</script>

<Dialog title={t.editDate} {close}>
  <Form {submit} cancel={close}>
    <Select label={t.known} options={Object.entries(t.precisions) as [Precision, string][]} bind:value={precision} />
    {#if precision === 'day'}
      <Field label={t.day} {hint} type="date" min="1000-01-01" max="{lastYear}-12-31" required bind:value={day} />
    {:else if precision !== 'time'}
      {#if precision === 'month'}
        <Select
          label={t.month}
          options={months.map((number) => [number, formatWallClock(`2000-${number}`, 'monthName')])}
          bind:value={month}
        />
      {/if}
      <Field label={t.year} {hint} type="number" min="1000" max={lastYear} required bind:value={year} />
    {:else}
      <Field
        label={media.length > 1 && shifting ? t.earliestDate : t.date}
        hint={t.originalUntouched}
        type="datetime-local"
        step="1"
        min="1000-01-01T00:00"
        max="{lastYear}-12-31T23:59"
        required
        bind:value={chosen}
      />
      {#if media.length > 1}
        {const last = $derived(shifted(latest, earliest))}
        <Switch
          label={t.keepSpacing}
          hint={shifting ? last && t.lastBecomes(formatWallClock(last, 'moment')) : t.allTheSame(media.length)}
          bind:checked={shifting}
        />
      {/if}
    {/if}
  </Form>
</Dialog>
