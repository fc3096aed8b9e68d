<script lang="ts">
  import {
    ArrowLeft,
    ChevronLeft,
    ChevronRight,
    CircleDot,
    Download,
    Info,
    Pause,
    Play,
    ZoomIn,
    ZoomOut,
  } from 'lucide';
  import { untrack } from 'svelte';
  import type { MediumSummary } from '../api/client';
  import { formatTimeOfWeek, formatWallClock } from '../i18n/format';
  import type { MediaList } from '../timeline/list.svelte';
  import { isShortcutFor, type Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import { t as ui } from '../ui/messages';
  import { modal } from '../ui/modal';
  import { save } from '../ui/save';
  import Spinner from '../ui/Spinner.svelte';
  import ToastHost from '../ui/ToastHost.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { Gestures } from './gestures.svelte';
  import InfoPanel from './InfoPanel.svelte';
  import { t } from './messages';
  import { Position } from './position.svelte';
  import Slide from './Slide.svelte';

  interface Props {
    list: MediaList;
    id: string;
    actions: (medium: MediumSummary) => Actions;
    editable?: (medium: MediumSummary) => boolean;
    show: (id: string) => void;
    close: () => void;
  }
  let { list, id, actions, editable, show, close }: Props = $props();

  const slideMs = 4000;
  const panStep = 120;

  let scene = $state<HTMLElement>();
  const stage = $state({ width: 0, height: 0 });
  let [informing, slideshow, alive, bare] = $state([false, false, false, false]);

  const position = untrack(() => new Position(list, () => id, show, close));
  const medium = $derived(position.medium);
  const full = $derived(position.details.get(id));
  const step = (by: 1 | -1) => attempt(() => position.step(by));
  const zoomable = $derived(medium?.kind === 'photo' && !!medium.tileUrl);
  const gestures = new Gestures({
    picture: () => (medium && zoomable ? fitted(medium) : undefined),
    step,
    dismiss: () => close(),
    tap: () => (slideshow ? (slideshow = false) : (bare = !bare)),
  });
  const zoomed = $derived(gestures.scale > 1);

  /** A small photo is enlarged at most twice; a video always fills the stage. */
  function fitted({ width, height, kind }: MediumSummary) {
    const scale = Math.min(stage.width / width, stage.height / height, kind === 'video' ? Infinity : 2);
    return { width: Math.round(width * scale), height: Math.round(height * scale) };
  }

  const tools = $derived<Actions>([
    ...(medium ? actions(medium) : []),
    { label: t.info, icon: Info, key: 'i', pinned: true, run: () => (informing = !informing) },
    !!full?.originalUrl && {
      label: t.download,
      icon: Download,
      key: 'd',
      pinned: 'wide',
      run: () => save(full?.originalUrl),
    },
    zoomable && {
      label: zoomed ? t.zoomOut : t.zoomIn,
      icon: zoomed ? ZoomOut : ZoomIn,
      run: () => gestures.toggleZoom(),
    },
    list.count > 1 && { label: t.slideshow, icon: Play, key: 's', run: () => (slideshow = !slideshow) },
  ]);

  $effect(() => {
    void id;
    gestures.reset();
    alive = false;
  });

  async function advance() {
    if (!(await step(1))) slideshow = false;
  }

  // A video that is playing moves the slideshow on when it ends.
  $effect(() => {
    if (!slideshow || !id) return;
    const timer = setInterval(() => scene?.querySelector('video')?.paused === false || advance(), slideMs);
    return () => clearInterval(timer);
  });

  // Where the whole screen can't be had, as on an iPhone, the window will do.
  $effect(() => {
    if (!slideshow) return;
    scene?.requestFullscreen?.().catch(() => {});
    return () => document.fullscreenElement && document.exitFullscreen().catch(() => {});
  });

  function onkeydown(event: KeyboardEvent) {
    if (!isShortcutFor(scene, event) || event.target instanceof HTMLVideoElement) return;
    const handle = {
      ArrowLeft: () => (zoomed ? gestures.panBy(panStep, 0) : step(-1)),
      ArrowRight: () => (zoomed ? gestures.panBy(-panStep, 0) : step(1)),
      ArrowUp: () => gestures.panBy(0, panStep),
      ArrowDown: () => gestures.panBy(0, -panStep),
      '+': () => gestures.zoomTo(gestures.scale * 1.5),
      '=': () => gestures.zoomTo(gestures.scale * 1.5),
      '-': () => gestures.zoomTo(gestures.scale / 1.5),
      '0': () => gestures.reset(),
      Tab: () => (bare = false),
    }[event.key];
    handle?.();
  }
</script>

<svelte:window {onkeydown} />

<dialog
  aria-label={medium?.name ?? t.viewer}
  tabindex="-1"
  class={['always-dark', { bare: bare || slideshow || gestures.drag.y > 0, informing: informing && !slideshow }]}
  onclose={close}
  {@attach modal}
>
  <div
    class="scene"
    tabindex="-1"
    autofocus
    bind:this={scene}
    onfullscreenchange={() => (slideshow = !!document.fullscreenElement)}
  >
    <div
      class={['stage', { direct: gestures.direct, zoomed }]}
      bind:clientWidth={stage.width}
      bind:clientHeight={stage.height}
      {@attach gestures.listen}
    >
      {#each position.slides as { medium, offset } (medium.id)}
        <div
          class="slide"
          inert={offset !== 0}
          style:translate="calc({offset * 104}% + {gestures.drag.x}px) {gestures.drag.y}px"
        >
          <div
            class="zoom"
            style:scale={offset ? 1 : gestures.scale}
            style:translate={offset ? 0 : `${gestures.pan.x}px ${gestures.pan.y}px`}
          >
            <Slide
              {medium}
              full={position.details.get(medium.id)}
              size={fitted(medium)}
              current={!offset}
              zoomed={zoomed && !offset}
              {alive}
              onended={() => (slideshow && !alive ? advance() : (alive = false))}
              onerror={() => list.refreshIfOld()}
            />
          </div>
        </div>
      {:else}
        <Spinner />
      {/each}
    </div>

    <div class="bar row chrome">
      <Button icon={ArrowLeft} label={ui.close} onclick={close} />
      <div class="grow">
        {#if medium}
          <p class="clip date">{formatWallClock(medium.takenLocal, 'shortDay')}</p>
          <p class="clip time">{formatTimeOfWeek(medium.takenLocal)}</p>
        {/if}
      </div>
      <Toolbar actions={tools} />
    </div>
    {#if medium?.live && full?.playbackUrl}
      <div class="live chrome">
        <Button kind="quiet" icon={CircleDot} aria-pressed={alive} onclick={() => (alive = !alive)}>{t.live}</Button>
      </div>
    {/if}
    {#if position.has(-1)}
      <div class="previous chrome">
        <Button icon={ChevronLeft} label={t.previous} repeats onclick={() => step(-1)} />
      </div>
    {/if}
    {#if position.has(1)}
      <div class="next chrome"><Button icon={ChevronRight} label={t.next} repeats onclick={() => step(1)} /></div>
    {/if}
    {#if full?.caption && !informing && full.kind === 'photo'}<p class="caption chrome">
        <span>{full.caption}</span>
      </p>{/if}
    {#if slideshow}
      <div class="stop"><Button icon={Pause} label={t.stopSlideshow} onclick={() => (slideshow = false)} /></div>
    {/if}
  </div>
  {#if informing && !slideshow}
    <InfoPanel medium={full} editable={!!medium && !!editable?.(medium)} close={() => (informing = false)} />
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
  .informing {
    grid-template-columns: minmax(0, 1fr) 360px;
    @media (width < 760px) {
      grid-template: minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr);
    }
  }
  .scene {
    position: relative;
    overflow: clip;
    > * {
      position: absolute;
    }
  }
  .stage,
  .slide {
    position: absolute;
    inset: 0;
  }
  .stage {
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
  }
  .zoomed {
    cursor: grab;
  }
  .slide {
    display: grid;
    place-content: center;
  }
  .slide,
  .zoom {
    transition:
      translate 0.24s cubic-bezier(0.2, 0.7, 0.3, 1),
      scale 0.24s cubic-bezier(0.2, 0.7, 0.3, 1);
  }
  .direct :is(.slide, .zoom) {
    transition: none;
  }
  .chrome {
    transition:
      opacity 0.2s,
      visibility 0.2s;
  }
  .bare .chrome {
    opacity: 0;
    visibility: hidden;
  }
  .bar {
    inset: 0 0 auto;
    padding: calc(10px + env(safe-area-inset-top)) 10px 30px;
    background: linear-gradient(#000000b8, #00000070 55%, #0000);
    line-height: 1.25;
  }
  .date {
    font-weight: 560;
  }
  .time {
    font-size: 0.8rem;
  }
  .previous,
  .next,
  .live,
  .stop {
    display: flex;
    border-radius: 24px;
    background: #1b1a19b8;
  }
  .previous,
  .next {
    top: calc(50% - 20px);
    @media (hover: none) {
      /* Fingers swipe; the buttons stay for screen readers and keyboards. */
      &:not(:focus-within) {
        opacity: 0;
      }
    }
  }
  .previous {
    left: 14px;
  }
  .next {
    right: 14px;
  }
  .live {
    top: 76px;
    left: 14px;
    :global([aria-pressed='true']) {
      color: var(--accent);
    }
  }
  .stop {
    right: 16px;
    bottom: 16px;
  }
  .caption {
    inset: auto 0 0;
    padding: 44px 24px calc(20px + env(safe-area-inset-bottom));
    background: linear-gradient(#0000, #000000b8);
    text-align: center;
    pointer-events: none;
    span {
      display: -webkit-box;
      overflow: hidden;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 3;
      line-clamp: 3;
    }
  }
</style>
