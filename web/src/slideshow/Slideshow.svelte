<!-- A list's media one after another on the whole screen, for as long as it is left alone. -->
<script lang="ts">
  import { Images } from 'lucide';
  import { onMount, tick, untrack } from 'svelte';
  import { enclosingReactions } from '../reactions/context';
  import ReactionBar from '../reactions/ReactionBar.svelte';
  import { visitMemory } from '../shell/router.svelte';
  import type { MediaSource } from '../timeline/source';
  import { modal } from '../ui/modal';
  import Notice from '../ui/Notice.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import ToastHost from '../ui/ToastHost.svelte';
  import { t as viewer } from '../viewer/messages';
  import { prefersOriginal } from '../viewer/playback';
  import { stopSlideshow } from './address';
  import Awake from './Awake.svelte';
  import Film from './Film.svelte';
  import { t } from './messages';
  import Panel from './Panel.svelte';
  import { commandOf, type Command } from './remote';
  import { changeSettings, settings } from './settings.svelte';
  import { Show } from './show.svelte';
  import Still from './Still.svelte';

  interface Props {
    source: MediaSource;
    /** The list is read again whenever this changes. */
    revision: unknown;
    /** The ID of the medium to begin with. */
    from?: string;
    onshown: (id: string) => void;
  }
  let { source, revision, from, onshown }: Props = $props();

  const fadeAfterMs = 4000;
  const swipeLength = 60;
  /** A reload goes on from the same medium. */
  const place = visitMemory<string | null>('slideshow');
  const show = untrack(() => new Show(source, place.read() ?? from, stopSlideshow));

  let scene = $state<HTMLElement>();
  let controls: HTMLElement;
  let fullscreenElement = $state<Element | null>(null);
  let paused = $state(false);
  let silenced = $state(false);
  let faded = $state(false);
  /** Grows whenever somebody shows that they are there. */
  let stirrings = $state(0);
  /** The poster of a video that turned out not to play, which then stays as long as a photo. */
  let unplayable = $state.raw<HTMLImageElement>();
  let pressedAt = 0;

  const reactions = $derived.by(enclosingReactions());
  const medium = $derived(show.current?.medium);
  /** It tells one turn from the next, even of the same medium. */
  const picture = $derived(show.current?.picture);
  const filming = $derived(
    medium?.kind === 'video' && unplayable !== picture && (!!medium.playbackUrl || prefersOriginal(medium)),
  );
  const muted = $derived(silenced || !settings.sound);

  function stir() {
    faded = false;
    stirrings++;
  }

  // Where the whole screen can't be had, as on an iPhone or before any tap, the window will do.
  const enlarge = () => void scene?.requestFullscreen?.().catch(() => {});

  function setSound(sound: boolean) {
    silenced = false;
    changeSettings({ sound });
  }

  /** Left and right step, until up or down has led to the buttons. Then they move among those. */
  async function obey(command: Command, focused: number, buttons: HTMLElement[]) {
    const sideways = (by: 1 | -1) => (focused < 0 ? show.step(by) : buttons[focused + by]?.focus());
    const toggle = () => (paused = !paused);
    // Buttons that have faded take no focus.
    await tick();
    const answers: Record<Command, () => unknown> = {
      toggle,
      play: () => (paused = false),
      pause: () => (paused = true),
      next: () => show.step(1),
      previous: () => show.step(-1),
      stop: stopSlideshow,
      ok: () => (focused < 0 ? toggle() : buttons[focused]?.click()),
      left: () => sideways(-1),
      right: () => sideways(1),
      upOrDown: () => (focused < 0 ? buttons[1] : scene)?.focus(),
    };
    answers[command]();
  }

  function onkeydown(event: KeyboardEvent) {
    stir();
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    if (event.repeat && (command === 'ok' || command === 'toggle')) return;
    const buttons = [...controls.querySelectorAll('button')];
    void obey(command, buttons.indexOf(event.target as HTMLButtonElement), buttons);
  }

  /** A swipe steps. A tap only shows or hides the buttons, so that dusting the frame doesn't stop it. */
  function onrelease({ clientX, pointerType }: PointerEvent) {
    const moved = clientX - pressedAt;
    if (Math.abs(moved) > swipeLength) show.step(moved < 0 ? 1 : -1);
    else if (faded || pointerType === 'mouse') stir();
    else faded = true;
  }

  function talkAbout(mediaId: string) {
    stopSlideshow();
    reactions?.talkAbout(mediaId);
  }

  function onclick(event: MouseEvent) {
    stir();
    // After a click, the arrows still step and Space still pauses.
    if (event.detail) scene?.focus();
  }

  onMount(() => {
    enlarge();
    return () => {
      if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
      place.write(null);
    };
  });

  $effect(() => {
    void revision;
    untrack(() => show.refresh());
  });

  $effect(() => {
    if (!medium) return;
    place.write(medium.id);
    onshown(medium.id);
  });

  $effect(() => {
    if (!picture || paused || filming) return;
    const timer = setInterval(() => show.step(1), settings.seconds * 1000);
    return () => clearInterval(timer);
  });

  // Somebody may have touched the page since the last video, so each tries its sound anew.
  $effect(() => {
    void picture;
    silenced = false;
  });

  $effect(() => {
    void stirrings;
    if (paused) return;
    const timer = setTimeout(() => (faded = true), fadeAfterMs);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (faded) scene?.focus();
  });
</script>

<svelte:document bind:fullscreenElement onfullscreenchange={stir} />

<dialog class="always-dark" aria-label={viewer.slideshow} onclose={stopSlideshow} {onkeydown} {@attach modal}>
  <div
    class={['scene', { faded }]}
    role="presentation"
    tabindex="-1"
    autofocus
    bind:this={scene}
    onpointermove={({ pointerType }) => pointerType === 'mouse' && stir()}
  >
    {#if !paused}<Awake relieved={filming && !show.retry.failures} />{/if}
    <div
      class="stage"
      role="presentation"
      onpointerdown={({ clientX }) => (pressedAt = clientX)}
      onpointerup={onrelease}
    >
      {#each show.slides as slide (slide.picture)}
        <Still {slide} current={slide === show.current} />
      {:else}
        {#if show.empty}<Notice icon={Images} title={t.empty} text={t.emptyText} />{:else}<Spinner />{/if}
      {/each}
      {#if medium && filming}
        {#key picture}
          <Film
            {medium}
            {paused}
            {muted}
            onended={() => show.step(1)}
            onunplayable={() => (unplayable = picture)}
            onsilenced={() => (silenced = true)}
            onerror={() => show.refresh()}
          />
        {/key}
      {/if}
    </div>
    <div class="controls" role="presentation" bind:this={controls} {onclick}>
      {#if show.retry.failures && !show.empty}<p role="status">{t.waiting}</p>{/if}
      <Panel
        bind:paused
        {muted}
        {setSound}
        step={(by) => show.step(by)}
        enlarge={document.fullscreenEnabled && !fullscreenElement ? enlarge : undefined}
        stop={stopSlideshow}
      >
        {#if reactions && medium}<ReactionBar {reactions} mediaId={medium.id} talk={() => talkAbout(medium.id)} />{/if}
      </Panel>
    </div>
    {#if reactions}<ToastHost />{/if}
  </div>
</dialog>

<style>
  dialog {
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
  .scene,
  .stage {
    position: absolute;
    inset: 0;
    overflow: clip;
  }
  .scene {
    --caption-opacity: 0;
    font-size: max(17px, 1.3vw);
    user-select: none;
    -webkit-user-select: none;
  }
  .stage {
    background: #000;
    touch-action: none;
  }
  .controls {
    transition: opacity 0.2s;
  }
  .faded {
    --caption-opacity: 1;
    cursor: none;
    .controls {
      opacity: 0;
      visibility: hidden;
      transition:
        opacity 0.6s,
        visibility 0.6s;
    }
  }
  p {
    position: absolute;
    top: calc(0.8em + env(safe-area-inset-top));
    left: 0.8em;
    max-width: calc(100% - 9.5em);
    padding: 0.6em 1.1em;
    border-radius: 1.3em;
    background: #1b1a19eb;
  }
</style>
