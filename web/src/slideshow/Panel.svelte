<!-- A slideshow's buttons, large enough for a sofa. -->
<script lang="ts">
  import {
    Maximize,
    Pause,
    Play,
    Repeat,
    Shuffle,
    SkipBack,
    SkipForward,
    Timer,
    Volume2,
    VolumeX,
    X,
    type IconNode,
  } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from '../ui/Icon.svelte';
  import { ignoreSecondTap } from '../ui/taps';
  import { t as viewer } from '../viewer/messages';
  import { t } from './messages';
  import { changePace, changeSettings, settings } from './settings.svelte';

  interface Props {
    paused: boolean;
    muted: boolean;
    step: (by: 1 | -1) => void;
    setSound: (sound: boolean) => void;
    /** Given while the whole screen can be had and isn't. */
    enlarge?: () => void;
    stop: () => void;
    /** More buttons, which go last. */
    children: Snippet;
  }
  let { paused = $bindable(), muted, step, setSound, enlarge, stop, children }: Props = $props();

  function close(click: MouseEvent) {
    ignoreSecondTap(click);
    stop();
  }
</script>

{#snippet round(icon: IconNode, label: string, onclick: (click: MouseEvent) => void, main = false)}
  <button class={['round', { main }]} aria-label={label} title={label} {onclick}><Icon {icon} filled={main} /></button>
{/snippet}

{#snippet setting(icon: IconNode, text: string, pressed: boolean, onclick: () => void)}
  <button class="setting" aria-pressed={pressed} {onclick}><Icon {icon} />{text}</button>
{/snippet}

<div class="panel">
  <div>
    {@render round(SkipBack, viewer.previous, () => step(-1))}
    {@render round(paused ? Play : Pause, paused ? t.play : t.pause, () => (paused = !paused), true)}
    {@render round(SkipForward, viewer.next, () => step(1))}
  </div>
  <div>
    <button class="setting" aria-label={t.paceIs(t.pace(settings.seconds))} onclick={changePace}>
      <Icon icon={Timer} />{t.pace(settings.seconds)}
    </button>
    {@render setting(Shuffle, t.shuffle, settings.shuffle, () => changeSettings({ shuffle: !settings.shuffle }))}
    {@render setting(Repeat, t.loop, settings.loop, () => changeSettings({ loop: !settings.loop }))}
    {@render setting(muted ? VolumeX : Volume2, t.sound, !muted, () => setSound(muted))}
  </div>
  {@render children()}
</div>
<div class="corner">
  {#if enlarge}{@render round(Maximize, t.fullScreen, enlarge)}{/if}
  {@render round(X, viewer.stopSlideshow, close)}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 0.35em;
  }
  .panel,
  .corner {
    position: absolute;
    padding: 0.5em;
    border-radius: 1.9em;
    background: #1b1a19eb;
  }
  .panel {
    bottom: calc(1em + env(safe-area-inset-bottom));
    left: 50%;
    flex-wrap: wrap;
    gap: 0.5em 1.2em;
    width: max-content;
    max-width: calc(100% - 1em);
    padding: 0.6em 0.8em;
    translate: -50%;
  }
  .corner {
    top: calc(0.8em + env(safe-area-inset-top));
    right: calc(0.8em + env(safe-area-inset-right));
    padding: 0.15em;
  }
  button {
    display: grid;
    place-content: center;
    justify-items: center;
    outline-width: 0.18em;
    outline-color: #fff;
    :global(svg) {
      width: 1.5em;
      height: 1.5em;
    }
  }
  .round {
    width: 3.2em;
    height: 3.2em;
    border-radius: 50%;
  }
  .main {
    width: 3.8em;
    height: 3.8em;
    background: var(--accent);
    color: var(--on-accent);
  }
  .setting {
    gap: 0.2em;
    min-width: 4.6em;
    height: 4.4em;
    border-radius: 1.3em;
    font-size: 0.88em;
    font-weight: 550;
    white-space: nowrap;
  }
  @media (hover: hover) {
    button:not(.main, [aria-pressed='true']):hover {
      background: var(--hover);
    }
  }
  [aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
