<!-- A button that opens a list of actions. -->
<script lang="ts">
  import { EllipsisVertical, type IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { on } from 'svelte/events';
  import { identityOf, offered, type Actions } from './action';
  import Button from './Button.svelte';
  import Icon from './Icon.svelte';
  import { t } from './messages';
  import { ignoreSecondTap } from './taps';
  import { attempt } from './toasts.svelte';

  interface Props {
    actions: Actions;
    label?: string;
    icon?: IconNode;
    /** Draws another button in place of the round one, with the attributes that open the menu. */
    trigger?: Snippet<[HTMLButtonAttributes]>;
  }
  let { actions, label, icon = EllipsisVertical, trigger }: Props = $props();

  const id = $props.id();
  const margin = 8;
  /** An old tablet or TV has none. There the menu is an ordinary element, which is hidden unless `plainlyOpen`. */
  const hasPopovers = 'popover' in HTMLElement.prototype;
  let plainlyOpen = $state(false);
  let menu: HTMLElement;
  let place = $state({ right: 0, top: 0, upwards: false });

  const opener: HTMLButtonAttributes = {
    popovertarget: id,
    'aria-haspopup': 'menu',
    onclick({ currentTarget }) {
      const box = currentTarget.getBoundingClientRect();
      const upwards = box.top > innerHeight / 2;
      const right = Math.max(margin, document.documentElement.clientWidth - box.right);
      place = { right: Math.min(right, innerWidth - 260), top: upwards ? box.top - 4 : box.bottom + 4, upwards };
      if (!hasPopovers) plainlyOpen = !plainlyOpen;
    },
  };

  const shownItems = () => [...menu.querySelectorAll('button')].filter((item) => item.offsetParent);

  function close() {
    if (hasPopovers) menu.hidePopover();
    plainlyOpen = false;
  }

  $effect(() => {
    if (!plainlyOpen) return;
    shownItems()[0]?.focus();
    return on(window, 'pointerdown', ({ target }) => {
      if (!(target as Element).closest(`[id="${id}"], [popovertarget="${id}"]`)) close();
    });
  });

  function onkeydown(event: KeyboardEvent) {
    const items = shownItems();
    const at = items.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Tab') close();
    if (next === undefined) return;
    event.preventDefault();
    items.at(next)?.focus();
  }
</script>

{#if trigger}
  {@render trigger(opener)}
{:else}
  <Button {icon} label={label ?? t.more} {...opener} />
{/if}
<div
  {id}
  bind:this={menu}
  popover={hasPopovers ? 'auto' : undefined}
  hidden={!hasPopovers && !plainlyOpen}
  role="menu"
  tabindex="-1"
  aria-label={label ?? t.more}
  class={{ upwards: place.upwards }}
  style:top="{place.top}px"
  style:right="{place.right}px"
  ontoggle={({ newState }) => newState === 'open' && shownItems()[0]?.focus()}
  {onkeydown}
>
  {#each offered(actions) as action (identityOf(action))}
    <button
      role="menuitem"
      class={{ danger: action.danger, 'narrow-only': action.pinned === 'wide' }}
      onclick={(event) => {
        ignoreSecondTap(event);
        close();
        attempt(action.run);
      }}
    >
      <Icon icon={action.icon} filled={action.filled} size={18} />
      {action.label}
    </button>
  {/each}
</div>

<style>
  div {
    position: fixed;
    z-index: 1;
    inset: auto;
    overflow: auto;
    min-width: 220px;
    max-height: 80dvh;
    margin: 0;
    padding: 6px;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--raised);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  .upwards {
    translate: 0 -100%;
  }
  button {
    display: flex;
    align-items: center;
    gap: 12px;
    width: 100%;
    min-height: 42px;
    padding: 0 16px 0 12px;
    border-radius: 9px;
    text-align: start;
    white-space: nowrap;
    outline-offset: -2px;
    &:hover,
    &:focus-visible {
      background: var(--hover);
    }
  }
  .danger {
    color: var(--danger);
  }
</style>
