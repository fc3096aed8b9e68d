<script lang="ts">
  import { untrack } from 'svelte';
  import { change } from '../account/session.svelte';
  import { batchesOf, lookUpDates, setDates, type MediumDate, type MediumSummary } from '../api/client';
  import { Explained, explainProblem } from '../api/explain';
  import { formatWallClock, parseWallClock } from '../i18n/format';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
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
  /** Read once, so that a second try after a failure neither shifts twice nor forgets what Undo restores. */
  let before: MediumDate[] | undefined;

  const msOf = (local: string) => parseWallClock(local.slice(0, 19)).getTime();

  /** What a date becomes when `first` becomes the chosen one. Its fraction of a second stays. */
  function shifted(local: string, first: string): string {
    const moved = new Date(msOf(local) + msOf(chosen) - msOf(first));
    return moved.getUTCFullYear() <= lastYear ? moved.toISOString().slice(0, 19) + local.slice(19) : '';
  }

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
    if (shifting && !before && msOf(chosen) === msOf(earliest)) return close(true);
    const old = (before ??= await readDates());
    const [first = ''] = wallClocks(old);
    const dates = old.map(({ id, takenLocal }) => ({
      id,
      takenLocal: shifted(shifting ? takenLocal : first.slice(0, 19), first),
    }));
    if (dates.some(({ takenLocal }) => !takenLocal)) throw new Explained(t.tooLate);
    await change(write(dates));
    const changed = old.filter(({ takenLocal }, at) => takenLocal !== dates[at]?.takenLocal).length;
    toast(t.dateChanged(changed), { undo: () => change(write(old)) });
    close(true);
  }
</script>

<Dialog title={t.editDate} {close}>
  <Form {submit} cancel={close}>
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
  </Form>
</Dialog>
