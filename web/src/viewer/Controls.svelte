<!-- What lies over the picture: its date, the tools, the arrows and the caption. -->
<script lang="ts">
  import { ArrowLeft, ChevronLeft, ChevronRight, CircleDot } from 'lucide';
  import { joinFacts } from '../i18n/format';
  import { formatTaken, formatTakenTime } from '../i18n/taken';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import { t as ui } from '../ui/messages';
  import Toolbar from '../ui/Toolbar.svelte';
  import { t } from './messages';
  import type { Position } from './position.svelte';
  import StackStrip from './StackStrip.svelte';

  interface Props {
    position: Position;
    tools: Actions;
    hidden: boolean;
    captioned: boolean;
    /** A live photo's clip is playing. */
    alive: boolean;
    step: (by: 1 | -1) => unknown;
    close: () => void;
  }
  let { position, tools, hidden, captioned, alive = $bindable(), step, close }: Props = $props();

  const { medium, full } = $derived(position);
  const warning = $derived(t.warnings[full?.warning ?? '']);
</script>

<div class={['controls', { hidden, stacked: position.stack.length > 1 }]}>
  <div class="bar row">
    <Button icon={ArrowLeft} label={ui.close} onclick={close} />
    <div class="grow when">
      {#if medium}
        <p class="clip date">{formatTaken(medium, 'shortDay')}</p>
        <p class="clip time">{joinFacts([formatTakenTime(medium), full?.takenGuessed && t.guessed])}</p>
      {/if}
    </div>
    <Toolbar actions={tools} />
  </div>
  {#if medium?.live && full?.playbackUrl}
    <div class="live">
      <Button kind="quiet" icon={CircleDot} aria-pressed={alive} onclick={() => (alive = !alive)}>{t.live}</Button>
    </div>
  {/if}
  {#if warning}<p class="warning small" title={warning[1]}>{warning[0]}</p>{/if}
  {#if position.has(-1)}
    <div class="previous"><Button icon={ChevronLeft} label={t.previous} repeats onclick={() => step(-1)} /></div>
  {/if}
  {#if position.has(1)}
    <div class="next"><Button icon={ChevronRight} label={t.next} repeats onclick={() => step(1)} /></div>
  {/if}
  {#if captioned && full?.caption && full.kind === 'photo'}<p class="caption"><span>{full.caption}</span></p>{/if}
  {#if position.stack.length > 1}<StackStrip {position} />{/if}
</div>

<style>
  /* Only a button that can be seen takes a touch. Any other is for the picture beneath. */
  .controls {
    position: absolute;
    inset: 0;
    pointer-events: none;
    transition:
      opacity 0.2s,
      visibility 0.2s;
    > * {
      position: absolute;
    }
  }
  .bar > :global(:not(.when)),
  .previous,
  .next,
  .live {
    pointer-events: auto;
  }
  .hidden {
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
  .live {
    display: flex;
    border-radius: 24px;
    background: #1b1a19b8;
  }
  .previous,
  .next {
    top: calc(50% - 20px);
    @media (hover: none) and (pointer: coarse) {
      /* Fingers swipe; the buttons stay for screen readers and keyboards. */
      &:not(:focus-within) {
        opacity: 0;
        pointer-events: none;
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
  .warning {
    top: 76px;
    right: 14px;
    padding: 6px 14px;
    border-radius: 24px;
    background: #1b1a19b8;
  }
  .caption {
    inset: auto 0 0;
    padding: 44px 24px calc(20px + env(safe-area-inset-bottom));
    background: linear-gradient(#0000, #000000b8);
    text-align: center;
    span {
      display: -webkit-box;
      overflow: hidden;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 3;
      line-clamp: 3;
    }
  }
  .stacked .caption {
    padding-bottom: calc(96px + env(safe-area-inset-bottom));
  }
</style>
