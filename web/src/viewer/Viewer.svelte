<!-- One medium of a list on the whole window, with its tools, its Info and its comments. -->
<script lang="ts">
  import { Download, Info, Play, ScanSearch, ZoomIn, ZoomOut } from 'lucide';
  import { onDestroy, untrack } from 'svelte';
  import type { MediumSummary } from '../api/client';
  import CommentsPanel from '../reactions/CommentsPanel.svelte';
  import { enclosingReactions } from '../reactions/context';
  import ReactionBar from '../reactions/ReactionBar.svelte';
  import { backCloses, router } from '../shell/router.svelte';
  import { startSlideshow } from '../slideshow/address';
  import type { MediaList } from '../timeline/list.svelte';
  import type { Actions } from '../ui/action';
  import { modal } from '../ui/modal';
  import ToastHost from '../ui/ToastHost.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { captions } from './captions.svelte';
  import Controls from './Controls.svelte';
  import { Gestures } from './gestures.svelte';
  import InfoPanel from './InfoPanel.svelte';
  import { keys } from './keys';
  import { t } from './messages';
  import { Position } from './position.svelte';
  import { stackTools } from './stackTools';
  import Stage, { fitted } from './Stage.svelte';

  interface Props {
    list: MediaList;
    id: string;
    actions: (medium: MediumSummary) => Actions;
    editable?: (medium: MediumSummary) => boolean;
    download?: (media: MediumSummary[]) => unknown;
    show: (id: string) => void;
    close: () => void;
  }
  let { list, id, actions, editable, download, show, close }: Props = $props();

  let stage = $state({ width: 0, height: 0 });
  let informing = $state(untrack(() => !!editable && captions.isUnsaved(id)));
  let alive = $state(false);
  let bare = $state(false);

  const albumReactions = enclosingReactions();
  const reactions = $derived(albumReactions());
  const talking = $derived(!!reactions?.talking);
  const position = untrack(() => new Position(list, () => id, show, close));
  const medium = $derived(position.medium);
  // Its details say for certain what the user may do with it.
  const known = $derived(medium && { ...position.full, ...medium });
  const step = (by: 1 | -1) => attempt(() => position.step(by));
  const zoomable = $derived(medium?.kind === 'photo' && !!medium.tileUrl);
  const gestures = new Gestures({
    picture: () => (medium && zoomable ? fitted(medium, stage) : undefined),
    step,
    dismiss: () => close(),
    tap: () => (bare = !bare),
  });

  const tools = $derived<Actions>([
    ...(known ? actions(known) : []),
    ...(medium && editable?.(medium) ? stackTools(medium, position.stack) : []),
    { label: t.info, icon: Info, key: 'i', pinned: true, run: () => showPanel(informing ? undefined : 'info') },
    !!(download && medium) && { label: t.download, icon: Download, key: 'd', pinned: 'wide', run: save },
    position.full?.recognised?.content && {
      label: t.moreLikeThis,
      icon: ScanSearch,
      run: () => router.go(`/search?${new URLSearchParams({ like: position.full?.id ?? id })}`),
    },
    zoomable && {
      label: gestures.zoomed ? t.zoomOut : t.zoomIn,
      icon: gestures.zoomed ? ZoomOut : ZoomIn,
      run: () => gestures.toggleZoom(),
    },
    list.count > 1 && { label: t.slideshow, icon: Play, key: 's', run: startSlideshow },
  ]);

  $effect(() => {
    void id;
    gestures.reset();
    alive = false;
  });

  onDestroy(() => albumReactions()?.talk(false));

  /** There is room for one at a time. */
  function showPanel(panel: 'info' | 'comments' | undefined) {
    informing = panel === 'info';
    reactions?.talk(panel === 'comments');
  }

  function save() {
    return medium && download?.([medium]);
  }

  function play() {
    if (medium?.live) alive = !alive;
  }

  // Android's Back reaches a modal dialog as this event, and not as a step in the history.
  function oncancel(event: Event) {
    if (!(informing || talking) || !backCloses()) return;
    event.preventDefault();
    showPanel(undefined);
  }
</script>

<dialog
  aria-label={medium?.name ?? t.viewer}
  tabindex="-1"
  class={['always-dark', { informing, talking, reacting: !!reactions, stacked: position.stack.length > 1 }]}
  {oncancel}
  onclose={close}
  {@attach modal}
>
  <div
    class="scene"
    tabindex="-1"
    autofocus
    {@attach keys({ gestures, step, play, showControls: () => (bare = false) })}
  >
    <Stage
      {position}
      {gestures}
      {alive}
      bind:size={stage}
      onended={() => (alive = false)}
      onerror={() => list.refreshIfOld()}
    />
    <Controls
      {position}
      {tools}
      {step}
      {close}
      hidden={bare || gestures.drag.y > 0}
      captioned={!informing && !talking}
      bind:alive
    />
  </div>
  {#if reactions}
    <div class="bar">
      <ReactionBar {reactions} mediaId={id} talk={() => showPanel(talking ? undefined : 'comments')} />
    </div>
  {/if}
  {#if reactions && talking}
    <CommentsPanel {reactions} mediaId={id} />
  {:else if informing}
    <InfoPanel {position} editable={!!known && !!editable?.(known)} close={() => (informing = false)} />
  {/if}
  <ToastHost />
</dialog>

<style>
  dialog {
    --tabs: 0px;
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    padding: 0;
    overflow: hidden;
    border: 0;
    background: #000;
    color: #fff;
  }
  /* A toast must not cover the strip of a stack. */
  .stacked {
    --tabs: 84px;
  }
  .informing {
    grid-template-columns: minmax(0, 1fr) 360px;
    @media (width < 760px) {
      grid-template: minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr);
    }
  }
  .talking {
    grid-template-columns: minmax(0, 1fr) 400px;
    @media (width < 760px) {
      grid-template: minmax(0, 1fr) minmax(0, 3fr) / minmax(0, 1fr);
    }
    /* A phone on its side. */
    @media (width < 760px) and (height < 480px) {
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 2fr);
    }
  }
  .reacting {
    --tabs: 72px;
    &.stacked {
      --tabs: 156px;
    }
    @media (width >= 760px) {
      > :global(aside) {
        grid-area: 1 / 2 / 3;
      }
    }
  }
  .bar {
    grid-area: 2 / 1;
    padding: 8px 8px calc(10px + env(safe-area-inset-bottom));
    @media (width < 760px) {
      :is(.informing, .talking) > & {
        display: none;
      }
    }
  }
  .scene {
    position: relative;
    overflow: clip;
    @supports not (overflow: clip) {
      overflow: hidden;
    }
  }
</style>
