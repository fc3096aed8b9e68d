<!-- A button, or with `href` a link that looks like one. With `label` it shows only its icon. It acts once for a
  double tap, and is busy until the promise that `onclick` returns has settled. An error becomes a toast. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';
  import { ignoreSecondTap } from './taps';
  import { attempt } from './toasts.svelte';

  interface Props extends HTMLButtonAttributes {
    kind?: 'plain' | 'primary' | 'quiet' | 'danger';
    icon?: IconNode;
    filled?: boolean;
    label?: string;
    href?: string;
    /** It is meant to be tapped fast, and every tap counts. */
    repeats?: boolean;
    /** It waits for something else than its own `onclick`. */
    busy?: boolean;
  }
  let {
    label,
    kind = label ? 'quiet' : 'plain',
    icon,
    filled,
    href,
    repeats,
    busy,
    onclick,
    children,
    ...rest
  }: Props = $props();

  let running = $state(false);

  async function press(event: Parameters<NonNullable<typeof onclick>>[0]) {
    if (busy || running) return event.preventDefault();
    if (!repeats) ignoreSecondTap(event);
    await attempt(() => {
      const outcome: unknown = onclick?.(event);
      running = !repeats && outcome instanceof Promise;
      return outcome;
    });
    running = false;
  }
</script>

<svelte:element
  this={href ? 'a' : 'button'}
  {href}
  type={href ? undefined : 'button'}
  aria-label={label}
  title={label}
  aria-disabled={busy || running || undefined}
  onclick={press}
  {...rest}
  class={['button', kind, label && 'round', rest.class]}
>
  {#if icon}<Icon {icon} {filled} size={label ? 21 : 18} />{/if}
  {@render children?.()}
</svelte:element>

<style>
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 8px;
    min-height: 40px;
    padding: 0 18px;
    border-radius: 20px;
    font-size: 0.94rem;
    font-weight: 550;
    white-space: nowrap;
    transition: background-color 0.12s;
  }
  [aria-disabled='true'] {
    opacity: 0.55;
    cursor: progress;
    /* A quick answer shows nothing at all. */
    transition: opacity 0.2s 0.3s;
  }
  .round {
    width: 40px;
    padding: 0;
  }
  .plain {
    box-shadow: inset 0 0 0 1px var(--outline);
  }
  .primary,
  .danger {
    background: var(--accent);
    color: var(--on-accent);
  }
  .danger {
    background: var(--danger);
  }
  @media (hover: hover) {
    .plain:hover,
    .quiet:hover {
      background: var(--hover);
    }
    .primary:hover,
    .danger:hover {
      filter: brightness(1.08);
    }
  }
</style>
