<!-- The virtualised grid. The anchor says what is shown, and the window's scroll position follows from it. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import type { MediumSummary } from '../api/client';
  import { enclosingReactions } from '../reactions/context';
  import TileCounts from '../reactions/TileCounts.svelte';
  import { isPlainClick } from '../shell/router.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import { ignoreSecondTap } from '../ui/taps';
  import { attempt } from '../ui/toasts.svelte';
  import DayHeading from './DayHeading.svelte';
  import { Surveyor, verticalNeighbour, type Anchor } from './geometry';
  import { measuresFor, type Look } from './layout';
  import type { MediaList } from './list.svelte';
  import { landmarkOf, locate } from './locate';
  import { longPress } from './longpress';
  import Scrubber from './Scrubber.svelte';
  import type { Selection } from './selection.svelte';
  import Tile from './Tile.svelte';

  interface Props extends Look {
    list: MediaList;
    selection?: Selection;
    /** Where to start, and where the reader is from then on. */
    place: { read(): Anchor | null; write(anchor: Anchor): void };
    open: (medium: MediumSummary) => void;
    marks?: (medium: MediumSummary) => string | undefined;
  }
  let { list, selection, place, open, marks, undated, large }: Props = $props();

  const reactions = $derived.by(enclosingReactions());
  // In window heights: how far beyond the window tiles are drawn, and pages are loaded.
  // After a jump there is a moment of neither, so that what is in sight has the connections to itself.
  let justJumped = $state(true);
  const [drawnAhead, loadedAhead] = $derived(justJumped ? [0, 0] : [0.5, 2]);
  const headStartMs = 250;

  let grid: HTMLElement;
  let width = $state(0);
  let sight = $state(innerHeight);
  let anchor = $state.raw<Anchor>(untrack(() => place.read()) ?? { index: 0, offset: -Infinity });
  let focusedId = $state<string>();
  /** The `top` that the window was last known to show, and its scroll position then. */
  let shown = { top: NaN, scrollY: NaN };

  // Without dates, a scrubber is worth its room only beside a long list.
  const railed = $derived(!!list.source.months && (!undated || (list.count > 200 && list.months.length > 1)));
  const surveyor = $derived(new Surveyor(measuresFor(width || 1000, { undated, large })));
  const geometry = $derived(surveyor.survey(list));
  // In a manual order the view stays where it is when its first medium is moved away.
  const followedId = $derived(list.byDate ? anchor.landmark?.id : undefined);
  const index = $derived(Math.min(list.indexOf(followedId) ?? anchor.index, list.count - 1));
  /** The anchor's medium has gone, or so many came or went before it that its page isn't loaded. */
  const lost = $derived(!!followedId && list.indexOf(followedId) === undefined);
  /** A reader who comes back sees nothing rather than another year. */
  let returning = $state(untrack(() => lost));
  const drawing = $derived(width > 0 && !returning);
  const top = $derived(geometry.spanOf(index)[0] + anchor.offset);
  const reachableTop = $derived(Math.max(0, Math.min(top, geometry.height - sight)));
  const placed = $derived(
    drawing ? geometry.between(reachableTop - sight * drawnAhead, reachableTop + sight * (1 + drawnAhead)) : [],
  );
  const active = $derived(
    (placed.find(({ box }) => box.medium.id === focusedId) ?? placed.find((tile) => tile.top >= top) ?? placed[0])?.box
      .medium,
  );

  const headerHeight = () => parseFloat(getComputedStyle(grid).getPropertyValue('--header'));
  /** The height in the grid that is just below the title bar. */
  const measureTop = () => headerHeight() - grid.getBoundingClientRect().top;

  function onscroll() {
    if (scrollY === shown.scrollY || !width) return;
    anchor = geometry.anchorAt(measureTop(), sight);
    justJumped = false;
    shown = { top, scrollY };
  }

  onMount(() => (width = grid.clientWidth));

  $effect(() => {
    void geometry;
    if (!width) return;
    place.write({ ...anchor, index, offset: Math.max(anchor.offset, -1e4) });
    if (Math.abs(top - shown.top) < 1) return;
    scrollTo(0, Math.max(0, scrollY + top - measureTop()));
    // Near the end the window may stop short, until the pages there have their real height.
    shown = { top: top > 0 ? measureTop() : top, scrollY };
  });

  $effect(() => {
    const first = geometry.pageAt(reachableTop - sight * loadedAhead);
    const last = geometry.pageAt(reachableTop + sight * (1 + loadedAhead));
    if (drawing) untrack(() => list.watch(first, last));
  });

  // The anchor keeps up with its medium. One at the very top has none, and stays there as media arrive.
  $effect(() => {
    if (lost) return;
    returning = false;
    const medium = list.at(index);
    if (!medium || (!anchor.landmark && index === 0 && anchor.offset <= 0)) return;
    if (anchor.index === index && anchor.landmark?.takenLocal === medium.takenLocal) return;
    anchor = { ...anchor, index, landmark: landmarkOf(medium) };
  });

  $effect(() => {
    void list.version;
    if (lost) untrack(() => recover(anchor).catch((error: unknown) => (list.failure = error)));
  });

  async function recover(sought: Anchor) {
    const to = sought.landmark && (await locate(list, sought.landmark, sought.index));
    if (anchor === sought) anchor = { index: Math.max(0, to ?? 0), offset: sought.offset };
  }

  $effect(() => {
    if (!justJumped || !placed.length) return;
    const timer = setTimeout(() => (justJumped = false), headStartMs);
    return () => clearTimeout(timer);
  });

  function jump(to: number) {
    anchor = { index: to, offset: to ? 0 : -Infinity };
    justJumped = true;
  }

  /** Scrolls a medium into sight if it isn't, and makes it the one that keys start from. */
  export async function reveal(to: number, focus = false) {
    const [rowTop, rowBottom] = geometry.spanOf(to);
    const room = sight - headerHeight() - 80;
    const now = measureTop();
    focusedId = list.at(to)?.id;
    justJumped = false;
    if (rowTop < now) anchor = { index: to, offset: 0 };
    else if (rowBottom > now + room) anchor = { index: to, offset: Math.min(0, rowBottom - rowTop - room) };
    await tick();
    if (focus) grid?.querySelector<HTMLElement>(`[data-index="${to}"] a`)?.focus({ preventScroll: true });
  }

  function tileAt(target: EventTarget | null) {
    const at = (target as Element).closest<HTMLElement>('[data-index]')?.dataset.index;
    return placed.find(({ box }) => String(box.index) === at);
  }

  function choose(target: EventTarget | null, extend = false) {
    const box = tileAt(target)?.box;
    if (box)
      attempt(() => (extend ? selection?.extendTo(box.medium, box.index) : selection?.toggle(box.medium, box.index)));
  }

  function onclick(event: MouseEvent) {
    const medium = tileAt(event.target)?.box.medium;
    const selects = selection && (selection.size || event.shiftKey || (event.target as Element).closest('button'));
    if (!medium || !(selects || isPlainClick(event))) return;
    event.preventDefault();
    focusedId = medium.id;
    if (selects) return choose(event.target, event.shiftKey);
    ignoreSecondTap(event);
    open(medium);
  }

  function onkeydown(event: KeyboardEvent) {
    const tile = tileAt(event.target);
    if (!tile || event.altKey || event.ctrlKey || event.metaKey) return;
    const moveTo = (to?: number) => attempt(async () => to !== undefined && (await list.read(to)) && reveal(to, true));
    const handle = {
      ArrowLeft: () => moveTo(tile.box.index - 1),
      ArrowRight: () => moveTo(tile.box.index + 1),
      ArrowUp: () => moveTo(verticalNeighbour(placed, tile, -1)?.box.index),
      ArrowDown: () => moveTo(verticalNeighbour(placed, tile, 1)?.box.index),
      Home: () => moveTo(0),
      End: () => moveTo(list.count - 1),
      Enter: () => open(tile.box.medium),
      ' ': () => event.repeat || choose(event.target, event.shiftKey),
    }[event.key];
    if (!handle) return;
    event.preventDefault();
    handle();
  }
</script>

<svelte:window {onscroll} bind:innerHeight={sight} />

{#if railed && list.months.length && geometry.height > sight}
  <Scrubber months={list.months} count={list.count} {index} {jump} />
{/if}
<div
  class={['timeline', { railed, large }]}
  role="presentation"
  style:height="{geometry.height}px"
  bind:this={grid}
  bind:clientWidth={width}
  {onclick}
  {onkeydown}
  {@attach longPress(choose)}
>
  {#each placed as tile (tile.box.medium.id)}
    {const { medium, heading } = $derived(tile.box)}
    {#if heading}
      <DayHeading placed={tile} {heading} {selection} active={!!active && heading.media.includes(active)} />
    {/if}
    <Tile
      placed={tile}
      selected={selection?.has(medium)}
      selecting={!!selection?.size}
      active={medium === active}
      mark={marks?.(medium)}
      onerror={() => list.refreshIfOld()}
    />
    {#if reactions}<TileCounts {reactions} placed={tile} />{/if}
  {:else}
    <div class="loading"><Spinner /></div>
  {/each}
</div>

<style>
  :global(:root:has(.timeline)) {
    overflow-anchor: none;
  }
  .timeline {
    --tile-radius: 4px;
    --heading-indent: 0;
    position: relative;
    user-select: none;
    -webkit-user-select: none;
  }
  .large {
    --tile-radius: 10px;
  }
  .loading {
    position: fixed;
    inset: 30% 0 auto var(--sidebar);
  }
  @media (width >= 760px) {
    .railed {
      margin-right: 28px;
    }
  }
  @media (width < 600px) {
    .timeline {
      --tile-radius: 0;
      --heading-indent: 8px;
      margin: 0 calc(-1 * var(--gutter));
    }
  }
</style>
