<!-- An album's tiles, to be put in order. Every move is saved at once. -->
<script lang="ts">
  import { ArrowLeftToLine, ArrowRightToLine, X } from 'lucide';
  import { untrack } from 'svelte';
  import { session } from '../../account/session.svelte';
  import { moveInAlbum, type Album, type MediumSummary } from '../../api/client';
  import { Explained } from '../../api/explain';
  import Page from '../../shell/Page.svelte';
  import { MediaList } from '../../timeline/list.svelte';
  import { t as timelineWords } from '../../timeline/messages';
  import { Selection } from '../../timeline/selection.svelte';
  import { listSource } from '../../timeline/source';
  import Timeline from '../../timeline/Timeline.svelte';
  import Button from '../../ui/Button.svelte';
  import Pending from '../../ui/Pending.svelte';
  import { attempt } from '../../ui/toasts.svelte';
  import { showWait } from '../../ui/waiting.svelte';
  import { t } from '../messages';
  import { Drag, indexAt } from './drag.svelte';

  let { album }: { album: Album } = $props();

  const mostMoved = 500;
  const albumId = untrack(() => album.id);
  const list = new MediaList(listSource({ albumId }));
  const selection = new Selection(list);
  let timeline = $state<Timeline>();
  let announced = $state('');
  // One at a time, since each move goes by the indexes that the last one left.
  let moving: Promise<unknown> = Promise.resolve();

  /** A selected medium takes the others along, in the order in which they were selected. */
  const together = (medium: MediumSummary) => (selection.has(medium) ? selection.media : [medium]);

  /** Moves media to the gap before an index, which is worked out when their turn comes. */
  function move(media: MediumSummary[], gap: () => number, focus = false) {
    moving = moving.then(() => attempt(() => showWait(save(media, gap(), focus))));
  }

  async function save(media: MediumSummary[], gap: number, focus: boolean) {
    if (media.length > mostMoved) throw new Explained(t.tooManyToMove(mostMoved));
    const ids = media.map(({ id }) => id);
    const from = Math.max(0, gap);
    const passed = await list.walk(from, 1, ({ id }) => ids.includes(id));
    const before = await list.read(from + passed.length);
    await moveInAlbum(albumId, { ids, beforeId: before?.id, stacked: true }).finally(() => list.refresh());
    selection.clear();
    if (focus && list.indexOf(ids[0]) === undefined) await list.read(Math.min(from, list.count - 1));
    const index = list.indexOf(ids[0]);
    announced = index === undefined ? t.moved : t.movedTo(index + 1, list.count);
    if (focus && index !== undefined) await timeline?.reveal(index, true);
  }

  const drag = new Drag(
    (index) => {
      const medium = list.at(index);
      return medium && { medium, media: together(medium) };
    },
    ({ media }, index) => move(media, () => index),
  );

  /** A click selects the first tile, and Enter puts what is selected in front of a tile. */
  function open(medium: MediumSummary) {
    const index = list.indexOf(medium.id) ?? 0;
    if (selection.size && !selection.has(medium)) move(selection.media, () => index, true);
    else selection.toggle(medium, index);
  }

  function onkeydowncapture(event: KeyboardEvent) {
    const medium = list.at(indexAt(event.target) ?? -1);
    if (!medium || !event.shiftKey) return;
    const now = () => list.indexOf(medium.id) ?? 0;
    const gap = { ArrowLeft: () => now() - 1, ArrowRight: () => now() + 2, Home: () => 0, End: () => list.count }[
      event.key
    ];
    if (!gap) return;
    event.preventDefault();
    event.stopPropagation();
    move([medium], gap, true);
  }

  $effect(() => {
    void session.revision;
    untrack(() => list.refresh());
  });
</script>

<Page title={selection.size ? timelineWords.selected(selection.size) : t.orderTitle(album.title)}>
  {#snippet tools()}
    {#if selection.size}
      <Button icon={ArrowLeftToLine} label={t.toStart} onclick={() => move(selection.media, () => 0)} />
      <Button icon={ArrowRightToLine} label={t.toEnd} onclick={() => move(selection.media, () => list.count)} />
      <Button icon={X} label={timelineWords.clearSelection} onclick={() => selection.clear()} />
    {/if}
    <Button kind="primary" href="/albums/{albumId}">{t.done}</Button>
  {/snippet}

  <p class="small muted help">
    <span class="by-touch">{t.orderByTouch}</span>
    <span class="by-mouse">{t.orderByMouse} {t.orderByKeys}</span>
  </p>
  <p class="unseen" role="status">{announced}</p>

  <div class={['grid', { dragging: drag.load }]} role="presentation" {onkeydowncapture} {@attach drag.attach}>
    {#if !list.version}
      <Pending error={list.failure} retry={() => list.refresh()} />
    {:else if list.count}
      <Timeline bind:this={timeline} {list} {selection} {open} place={{ read: () => null, write() {} }} undated />
    {/if}
  </div>
</Page>

{#if drag.load && drag.gap}
  {const { medium, media } = $derived(drag.load)}
  <div class="gap" style:left="{drag.gap.left}px" style:top="{drag.gap.top}px" style:height="{drag.gap.height}px"></div>
  <div class="held" style:left="{drag.pointer.x}px" style:top="{drag.pointer.y}px">
    {#if medium.tileUrl}<img src={medium.tileUrl} alt="" />{/if}
    {#if media.length > 1}<span>{media.length}</span>{/if}
  </div>
{/if}

<style>
  .help {
    max-width: 80ch;
    margin-bottom: 12px;
  }
  .by-touch {
    display: none;
  }
  @media (pointer: coarse) {
    .by-touch {
      display: inline;
    }
    .by-mouse {
      display: none;
    }
  }
  .grid :global(a) {
    cursor: grab;
  }
  .dragging {
    cursor: grabbing;
  }
  .gap,
  .held {
    position: fixed;
    z-index: 20;
    pointer-events: none;
  }
  .gap {
    width: 6px;
    margin-left: -3px;
    border-radius: 3px;
    background: var(--accent);
    box-shadow: 0 0 0 2px var(--raised);
  }
  .held {
    width: 84px;
    height: 84px;
    /* Above the finger, where it can be seen. */
    margin: -96px 0 0 -42px;
    border-radius: 10px;
    background: var(--sunken);
    box-shadow: 0 6px 20px #0007;
    img {
      width: 100%;
      height: 100%;
      border-radius: inherit;
      object-fit: cover;
    }
    span {
      position: absolute;
      top: -8px;
      right: -8px;
      padding: 1px 8px;
      border-radius: 1em;
      background: var(--accent);
      color: var(--on-accent);
      font-weight: 650;
    }
  }
</style>
