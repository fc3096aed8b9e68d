<!-- A source's media as a timeline, with selection and the viewer. For another source, mount another with {#key}. -->
<script lang="ts">
  import { onMount, untrack, type Snippet } from 'svelte';
  import type { MediumSummary } from '../api/client';
  import { withMessages } from '../i18n/catalogue.svelte';
  import { router, visitMemory } from '../shell/router.svelte';
  import { isPlaying } from '../slideshow/address';
  import SlideshowHost from '../slideshow/SlideshowHost.svelte';
  import { isKeyFor, shortcutOf, type Actions } from '../ui/action';
  import Boundary from '../ui/Boundary.svelte';
  import Pending from '../ui/Pending.svelte';
  import { whileInView } from '../ui/polling';
  import { attempt, toastFailure } from '../ui/toasts.svelte';
  import { showWait } from '../ui/waiting.svelte';
  import { resumeCaptions } from '../viewer/unsaved';
  import { forWholeSelection } from './everything';
  import type { Anchor } from './geometry';
  import type { Look } from './layout';
  import { MediaList } from './list.svelte';
  import { Selection } from './selection.svelte';
  import SelectionBar from './SelectionBar.svelte';
  import type { MediaSource } from './source';
  import { forWholeStacks } from './stacks';
  import Timeline from './Timeline.svelte';

  interface Props extends Look {
    source: MediaSource;
    /** The list is read again whenever this changes. */
    revision?: unknown;
    /** What can be done with a selection, or with the medium in the viewer. Without it nothing can be selected. */
    actions?: (media: MediumSummary[], where: 'selection' | 'viewer') => Actions;
    /** Whether the viewer lets the user edit a medium's caption and date. */
    editable?: (medium: MediumSummary) => boolean;
    /** Saves the medium in the viewer. Without it the viewer offers no download. */
    download?: (media: MediumSummary[]) => unknown;
    /** Tells apart the scroll positions of the galleries of one page. */
    name?: string;
    /** How many media there are, once that is known. */
    count?: number;
    /** A word for a medium's tile, such as "New". */
    marks?: (medium: MediumSummary) => string | undefined;
    /** What a slideshow plays, if that is more than the source. One that begins in the viewer plays the source. */
    plays?: MediaSource;
    /** The page shows the media itself, and needs only the viewer and the slideshow. */
    gridless?: boolean;
    empty: Snippet;
  }
  let {
    source,
    revision,
    actions,
    editable,
    download,
    name = '',
    count = $bindable(),
    marks,
    plays,
    gridless,
    undated,
    large,
    empty,
  }: Props = $props();

  const retryMs = 2000;
  const place = untrack(() => visitMemory<Anchor>(`gallery ${name}`));
  const list = untrack(() => new MediaList(source, place.read()?.index));
  const selection = new Selection(list);

  let timeline = $state<Timeline>();
  let Viewer = $state.raw<typeof import('../viewer/Viewer.svelte').default>();
  const viewedId = $derived(router.query.get('view'));
  const viewing = $derived(!!viewedId);
  const playing = $derived(isPlaying());
  const currentRevision = $derived(revision);

  const closeViewer = () => router.closeOverlay('view');

  function onkeydown(event: KeyboardEvent) {
    const isSelectAll =
      (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && shortcutOf(event) === 'a';
    if (!isSelectAll || !actions || !isKeyFor(undefined, event)) return;
    event.preventDefault();
    void attempt(() => selection.selectAll());
  }

  onMount(() => void (editable && attempt(resumeCaptions)));

  $effect(() => {
    void currentRevision;
    // Behind a slideshow nobody sees the grid, which catches up afterwards.
    if (playing && untrack(() => list.version)) return;
    untrack(() => list.refresh());
  });

  $effect(() => {
    if (list.version && count !== list.count) count = list.count;
  });

  // A failed page deserves another try.
  $effect(() => (list.failure && list.version ? whileInView(retryMs, () => list.refresh()) : undefined));

  $effect(() => {
    if (!viewing) return;
    showWait(withMessages(import('../viewer/Viewer.svelte'))).then(
      (module) => (Viewer = module.default),
      (error: unknown) => {
        toastFailure(error);
        closeViewer();
      },
    );
  });

  // The grid follows the viewer, which keeps the pages around it loaded and the focus on what was seen last.
  const viewedIndex = $derived(list.indexOf(viewedId ?? undefined));
  let lastViewed: number | undefined;
  $effect(() => {
    const grid = timeline;
    const to = viewedIndex ?? lastViewed;
    const closed = !viewing;
    lastViewed = closed ? undefined : to;
    if (to !== undefined) untrack(() => grid?.reveal(to, closed));
  });
</script>

<svelte:window ononline={() => list.refresh()} {onkeydown} />

{#if actions && selection.size}
  {const forTiles = (tiles: MediumSummary[]) => forWholeStacks(tiles, source, (media) => actions(media, 'selection'))}
  <SelectionBar {selection} actions={forWholeSelection(selection, source, forTiles)} />
{/if}

{#if !list.version}
  <Pending error={list.failure} retry={() => list.refresh()} />
{:else if (list.count || list.pageCount > 1) && !gridless}
  <Timeline
    bind:this={timeline}
    {list}
    {place}
    {marks}
    undated={undated || !list.byDate}
    {large}
    selection={actions && selection}
    open={({ id }) => router.openOverlay('view', id)}
  />
{:else if !gridless}
  {@render empty()}
{/if}

<SlideshowHost source={viewing ? source : (plays ?? source)} revision={currentRevision} />

{#if Viewer && viewedId && list.version && !playing}
  <Boundary close={closeViewer}>
    <Viewer
      {list}
      id={viewedId}
      {editable}
      {download}
      actions={(medium) => actions?.([medium], 'viewer') ?? []}
      show={(id) => router.setQuery({ view: id })}
      close={closeViewer}
    />
  </Boundary>
{/if}
