<script lang="ts">
  import { language } from '../i18n/catalogue.svelte';
  import { formatWallClock, parseWallClock, today } from '../i18n/format';
  import { formatTaken, knownLength } from '../i18n/taken';
  import { attempt } from '../ui/toasts.svelte';
  import { dayOf } from './calendar';
  import Check from './Check.svelte';
  import type { Placed } from './geometry';
  import type { Box } from './layout';
  import { t } from './messages';
  import type { Selection } from './selection.svelte';

  interface Props {
    placed: Placed;
    heading: NonNullable<Box['heading']>;
    selection?: Selection;
    active: boolean;
  }
  let { placed, heading, selection, active }: Props = $props();

  const day = $derived(dayOf(placed.box.medium));
  const checked = $derived(!!selection?.size && heading.media.every((medium) => selection.has(medium)));
  const text = $derived.by(() => {
    if (day.length < knownLength.day)
      return formatTaken(placed.box.medium, heading.width < 175 ? 'shortDay' : 'longDay');
    const daysAgo = (parseWallClock(today()).getTime() - parseWallClock(day).getTime()) / 86_400_000;
    if (daysAgo === 0 || daysAgo === 1) return daysAgo ? t.yesterday : t.today;
    if (heading.width < 175)
      return formatWallClock(day, heading.width < (language() === 'ko' ? 112 : 96) ? 'numericDay' : 'shortDay');
    return formatWallClock(day, day.slice(0, 4) === today().slice(0, 4) ? 'dayThisYear' : 'day');
  });
</script>

<h2
  class={{ narrow: heading.width < 76 }}
  style:top="{placed.top}px"
  style:left="{placed.box.left}px"
  style:max-width="{heading.width}px"
>
  {#if selection}
    <button
      class={['row', { selecting: selection.size > 0 }]}
      role="checkbox"
      aria-checked={checked}
      tabindex={active ? 0 : -1}
      title={t.selectDay}
      onclick={() => attempt(() => selection.setDay(placed.box.index, day, !checked))}
    >
      <span class="clip">{text}</span>
      {#if heading.width >= 130}<span class="check muted"><Check {checked} /></span>{/if}
    </button>
  {:else}
    <span class="row"><span class="clip">{text}</span></span>
  {/if}
</h2>

<style>
  h2 {
    position: absolute;
    margin-top: -34px;
    padding-left: var(--heading-indent);
    font-size: 0.9rem;
    font-weight: 560;
    letter-spacing: -0.005em;
  }
  .row {
    gap: 4px;
    max-width: 100%;
    height: 32px;
    outline-offset: 0;
  }
  .check {
    display: none;
    scale: 0.82;
  }
  .selecting .check,
  :focus-visible .check {
    display: block;
  }
  @media (hover: hover) {
    button:hover .check {
      display: block;
    }
  }
  @media (width < 600px) {
    h2 {
      margin-top: -32px;
      font-size: 0.84rem;
    }
  }
  .narrow {
    padding-left: 2px;
    font-size: 0.78rem;
  }
</style>
