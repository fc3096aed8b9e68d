<script lang="ts">
  import { onDestroy } from 'svelte';
  import { findTowns, getServer, type MediumDetails, type MediumSummary, type Town } from '../api/client';
  import { Explained } from '../api/explain';
  import { edit } from '../library/actions';
  import { t as library } from '../library/messages';
  import { countryOf } from '../places/names';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import Offers from './Offers.svelte';
  import PlacePicker from './PlacePicker.svelte';
  import { pointIn, type Point } from './point';
  import { readDetails, revise } from './revision';

  let { media, close }: { media: MediumSummary[] } & Closable = $props();

  const typingPauseMs = 200;
  let typed = $state('');
  let towns = $state.raw<Town[]>();
  let chosen = $state.raw<Point>();
  let timer: ReturnType<typeof setTimeout>;
  onDestroy(() => clearTimeout(timer));

  const nameOf = (town: Town) => [...new Set([town.city, town.region, countryOf(town)])].filter(Boolean).join(', ');
  const pointOf = ({ lat = 0, lon = 0 }: MediumDetails) => (lat || lon ? { lat, lon } : undefined);
  const load = () => Promise.all([readDetails(media, ['position']), getServer()]);

  function oninput({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) {
    clearTimeout(timer);
    towns = undefined;
    chosen = pointIn(value);
    if (chosen || !value.trim()) return;
    timer = setTimeout(async () => {
      const found = await attempt(() => findTowns({ q: value }));
      if (typed === value) towns = found?.items;
    }, typingPauseMs);
  }

  function take(point: Point, name = `${point.lat.toFixed(5)}, ${point.lon.toFixed(5)}`) {
    chosen = { lat: point.lat, lon: point.lon };
    typed = name;
    towns = undefined;
  }

  async function move(before: MediumDetails[], to: Point, done: (count: number) => string) {
    await revise(
      before.filter(({ lat, lon }) => lat !== to.lat || lon !== to.lon),
      edit(to),
      done,
    );
    close(true);
  }

  async function submit(before: MediumDetails[]) {
    if (!chosen) throw new Explained(t.choosePlace);
    await move(before, chosen, t.placeChanged);
  }
</script>

<Dialog title={library.editPlace} {close} wide>
  <Loaded {load}>
    {#snippet children([before, { mapTileUrl }])}
      {const near = $derived(before.map(pointOf).find(Boolean))}
      <Form submit={() => submit(before)} cancel={close}>
        <Field label={t.town} hint={t.townHint} maxlength={200} autocomplete="off" bind:value={typed} {oninput} />
        <Offers offers={towns ?? []} labelOf={nameOf} take={(town) => take(town, nameOf(town))} />
        {#if towns?.length === 0}<p class="small muted" role="status">{t.noTown}</p>{/if}
        <PlacePicker tileUrl={mapTileUrl} {near} {chosen} choose={take} />
        {#if near}
          <p><Button onclick={() => move(before, { lat: 0, lon: 0 }, t.placeRemoved)}>{t.removePlace}</Button></p>
        {/if}
      </Form>
    {/snippet}
  </Loaded>
</Dialog>
