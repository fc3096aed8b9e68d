<script lang="ts">
  import { Calendar, Heart, Image, MapPin, Video, X, type IconNode } from 'lucide';
  import { formatWallClock } from '../i18n/format';
  import { t as shell } from '../shell/messages';
  import { router } from '../shell/router.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';

  const day = (name: string) => {
    const value = router.query.get(name) ?? '';
    return /^\d{4}-\d\d-\d\d$/.test(value) && Date.parse(value) ? value : '';
  };
  const dates = $derived({ from: day('from'), to: day('to') });
  const written = (date: string) => date && formatWallClock(date, 'shortDay');

  async function chooseDates() {
    const chosen = await openDialog(import('./DatesDialog.svelte'), dates);
    if (chosen) router.setQuery(chosen);
  }
</script>

{#snippet toggle(name: string, value: string, icon: IconNode, label: string)}
  {const on = $derived(router.query.get(name) === value)}
  <button class={['row', { on }]} aria-pressed={on} onclick={() => router.setQuery({ [name]: on ? undefined : value })}>
    <Icon {icon} size={16} />{label}
  </button>
{/snippet}

{#snippet where(label: string, without: Record<string, undefined>)}
  <button class="row on" title={t.removeArea} onclick={() => router.setQuery(without)}>
    <Icon icon={MapPin} size={16} />{label}<Icon icon={X} size={14} />
  </button>
{/snippet}

<div class="row" role="group" aria-label={t.filters}>
  {#if router.query.has('placeId')}
    {@render where(router.query.get('place') ?? t.area, { placeId: undefined, place: undefined })}
  {/if}
  {#if router.query.has('bounds')}{@render where(t.area, { bounds: undefined })}{/if}
  {@render toggle('kind', 'photo', Image, shell.photos)}
  {@render toggle('kind', 'video', Video, t.videos)}
  {@render toggle('favourite', 'true', Heart, shell.favourites)}
  <button class={['row', { on: dates.from || dates.to }]} aria-haspopup="dialog" onclick={() => attempt(chooseDates)}>
    <Icon icon={Calendar} size={16} />{dates.from || dates.to
      ? `${written(dates.from)} – ${written(dates.to)}`
      : t.dates}
  </button>
</div>

<style>
  div {
    margin: 0 calc(-1 * var(--gutter));
    padding: 4px var(--gutter);
    overflow-x: auto;
    scrollbar-width: none;
  }
  button {
    flex: none;
    gap: 6px;
    height: 34px;
    padding: 0 13px 0 11px;
    border: 1px solid var(--outline);
    border-radius: 17px;
    font-size: 0.88rem;
    font-weight: 520;
  }
  .on {
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }
  @media (hover: hover) {
    button:not(.on):hover {
      background: var(--hover);
    }
  }
</style>
