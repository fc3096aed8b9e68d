<script lang="ts">
  import {
    Aperture,
    Calendar,
    Camera,
    Heart,
    Image,
    MapPin,
    ScanSearch,
    Shapes,
    SlidersHorizontal,
    Star,
    Tag,
    Video,
    type IconNode,
  } from 'lucide';
  import { formatWallClock } from '../i18n/format';
  import PeopleFilter from '../people/PeopleFilter.svelte';
  import { t as shell } from '../shell/messages';
  import { router } from '../shell/router.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import Chip from './Chip.svelte';
  import { t } from './messages';

  const asked = (name: string) => router.query.get(name) ?? '';
  const day = (name: string) => (/^\d{4}-\d\d-\d\d$/.test(asked(name)) && Date.parse(asked(name)) ? asked(name) : '');
  const dates = $derived({ from: day('from'), to: day('to') });
  const written = (date: string) => date && formatWallClock(date, 'shortDay');

  async function chooseDates() {
    const chosen = await openDialog(import('./DatesDialog.svelte'), dates);
    if (chosen) router.setQuery(chosen);
  }

  async function chooseDetails() {
    const details = {
      type: asked('type'),
      stars: asked('stars'),
      camera: asked('camera'),
      lens: asked('lens'),
      tag: asked('tag'),
    };
    const chosen = await openDialog(import('./DetailsDialog.svelte'), { details });
    if (chosen) router.setQuery(chosen);
  }
</script>

{#snippet toggle(name: string, value: string, icon: IconNode, label: string)}
  {const on = $derived(asked(name) === value)}
  <Chip {icon} {label} {on} aria-pressed={on} onclick={() => router.setQuery({ [name]: on ? undefined : value })} />
{/snippet}

{#snippet chosen(name: string, icon: IconNode, label: string, title = t.removeFilter)}
  {#if asked(name)}
    {const without = $derived({ [name]: undefined, ...(name === 'placeId' && { place: undefined }) })}
    <Chip {icon} {label} {title} removable onclick={() => router.setQuery(without)} />
  {/if}
{/snippet}

<div class="row" role="group" aria-label={t.filters}>
  {@render chosen('like', ScanSearch, t.alike)}
  {@render chosen('placeId', MapPin, asked('place') || t.area, t.removeArea)}
  {@render chosen('bounds', MapPin, t.area, t.removeArea)}
  {@render chosen('type', Shapes, t.types[asked('type')] ?? asked('type'))}
  {@render chosen('stars', Star, t.starsAtLeast(Number(asked('stars'))))}
  {@render chosen('camera', Camera, asked('camera'))}
  {@render chosen('lens', Aperture, asked('lens'))}
  {@render chosen('tag', Tag, router.query.getAll('tag').join(', '))}
  <PeopleFilter />
  {@render toggle('kind', 'photo', Image, shell.photos)}
  {@render toggle('kind', 'video', Video, t.videos)}
  {@render toggle('favourite', 'true', Heart, shell.favourites)}
  <Chip
    icon={Calendar}
    label={dates.from || dates.to ? `${written(dates.from)} – ${written(dates.to)}` : t.dates}
    on={!!(dates.from || dates.to)}
    aria-haspopup="dialog"
    onclick={() => attempt(chooseDates)}
  />
  <Chip icon={SlidersHorizontal} label={t.moreFilters} aria-haspopup="dialog" onclick={() => attempt(chooseDetails)} />
</div>

<style>
  div {
    margin: 0 calc(-1 * var(--gutter));
    padding: 4px var(--gutter);
    overflow-x: auto;
    scrollbar-width: none;
  }
</style>
