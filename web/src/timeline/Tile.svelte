<script lang="ts">
  import { CircleDot, Heart, Hourglass, ImageOff, Layers, Play, UserRound } from 'lucide';
  import { formatDuration } from '../i18n/format';
  import { formatTaken } from '../i18n/taken';
  import { router } from '../shell/router.svelte';
  import Icon from '../ui/Icon.svelte';
  import Picture from '../ui/Picture.svelte';
  import Check from './Check.svelte';
  import type { Placed } from './geometry';
  import { t } from './messages';
  import { markedOwners } from './owners';
  import { isStack } from './stacks';

  interface Props {
    placed: Placed;
    /** Undefined where nothing can be selected. */
    selected: boolean | undefined;
    selecting: boolean;
    /** It is the one tile that Tab stops at. */
    active: boolean;
    /** A word that sets it apart, such as "New". */
    mark?: string;
    onerror: () => void;
  }
  let { placed, selected, selecting, active, mark, onerror }: Props = $props();

  const medium = $derived(placed.box.medium);
  const ownerOf = markedOwners();
  const owner = $derived(ownerOf?.(medium));
  const stackSize = $derived(isStack(medium) ? medium.stackSize : undefined);
  const label = $derived(
    [
      medium.name,
      formatTaken(medium, 'longDay'),
      medium.favourite && t.favourite,
      stackSize && t.stackOf(stackSize),
      owner?.label,
      mark,
    ]
      .filter(Boolean)
      .join(', '),
  );
</script>

<div
  class={['tile', { selected, selecting }]}
  data-index={placed.box.index}
  style:top="{placed.top}px"
  style:left="{placed.box.left}px"
  style:width="{placed.box.width}px"
  style:height="{placed.height}px"
>
  <a href="{router.path}?view={medium.id}" aria-label={label} tabindex={active ? 0 : -1} draggable="false">
    {#if medium.tileUrl}
      <Picture url={medium.tileUrl} placeholder={medium.placeholder} {onerror} />
    {:else}
      <span class="absent muted">
        <Icon icon={medium.state === 'processing' ? Hourglass : ImageOff} />
        <span class="clip">{medium.state === 'processing' ? t.processing : medium.name}</span>
      </span>
    {/if}
    {#if medium.kind === 'video' && medium.tileUrl}
      <span class="badge kind">{formatDuration(medium.durationSeconds ?? 0)}<Icon icon={Play} size={12} filled /></span>
    {:else if medium.live || medium.animated}
      <span class="badge kind"><Icon icon={CircleDot} size={13} />{medium.live ? 'LIVE' : 'GIF'}</span>
    {/if}
    {#if stackSize}<span class="badge kind count">{stackSize}<Icon icon={Layers} size={13} /></span>{/if}
    {#if owner}
      <span class="badge owner" title={owner.label}>
        {#if owner.initial}{owner.initial}{:else}<Icon icon={UserRound} size={11} />{/if}
      </span>
    {/if}
    {#if medium.favourite}<span class="badge heart"><Icon icon={Heart} size={17} filled /></span>{/if}
    {#if mark}<span class="badge mark">{mark}</span>{/if}
  </a>
  {#if selected !== undefined}
    <button role="checkbox" aria-checked={selected} aria-label={t.select(medium.name)} tabindex="-1">
      <Check checked={selected} />
    </button>
  {/if}
</div>

<style>
  .tile {
    position: absolute;
    contain: layout size;
    border-radius: var(--tile-radius);
    background: var(--sunken);
  }
  a {
    position: absolute;
    inset: 0;
    overflow: hidden;
    border-radius: inherit;
    outline-offset: 1px;
    outline-width: 3px;
    transition: scale 0.12s;
    -webkit-touch-callout: none;
  }
  .selected {
    background: var(--accent-soft);
    a {
      scale: 0.86;
      border-radius: 10px;
    }
  }
  .absent {
    display: grid;
    grid-template-columns: minmax(0, auto);
    place-content: center;
    justify-items: center;
    gap: 6px;
    height: 100%;
    padding: 8px;
    font-size: 0.78rem;
    .clip {
      max-width: 100%;
    }
  }
  .badge {
    position: absolute;
    bottom: 6px;
    color: #fff;
  }
  .kind {
    right: 6px;
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 1px 7px;
    border-radius: 10px;
    background: #000000a6;
    font-size: 0.74rem;
    font-weight: 600;
    white-space: nowrap;
  }
  .count {
    top: 6px;
    bottom: auto;
  }
  .mark {
    top: 8px;
    right: 8px;
    bottom: auto;
    padding: 0.1em 0.7em;
    border-radius: 1em;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 0.87rem;
    font-weight: 650;
  }
  .owner {
    left: 6px;
    display: grid;
    place-items: center;
    width: 18px;
    height: 18px;
    border-radius: 50%;
    background: #000000a6;
    font-size: 0.66rem;
    font-weight: 650;
    line-height: 1;
    text-transform: uppercase;
  }
  .owner + .heart {
    left: 29px;
  }
  .heart {
    left: 7px;
    filter: drop-shadow(0 0 2px #000a);
  }
  button {
    position: absolute;
    top: 0;
    left: 0;
    padding: 7px 12px 12px 7px;
    color: #fff;
    opacity: 0;
    pointer-events: none;
  }
  .selecting button,
  a:focus-visible + button {
    opacity: 1;
    pointer-events: auto;
  }
  button[aria-checked='false'] > :global(*) {
    background: #0003;
    box-shadow: 0 0 4px #0006;
  }
  @media (hover: hover) {
    button {
      pointer-events: auto;
    }
    .tile:hover button {
      opacity: 1;
    }
  }
</style>
