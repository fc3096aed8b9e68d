<!-- The pinned actions as buttons, the rest in a menu, and the shortcuts of all. -->
<script lang="ts">
  import { identityOf, isShortcutFor, offered, shortcutOf, type Action, type Actions } from './action';
  import Button from './Button.svelte';
  import Menu from './Menu.svelte';
  import { doubleTapMs } from './taps';
  import { attempt } from './toasts.svelte';

  let { actions }: { actions: Actions } = $props();

  let bar = $state<HTMLElement>();
  /** The action that isn't taken again yet. An arrow key or a tap elsewhere may lead to other media, and frees it. */
  let held = $state.raw<Action>();
  const all = $derived(offered(actions).map((action) => ({ ...action, run: () => void runOnce({ ...action }) })));
  const inMenu = $derived(all.filter((action) => action.pinned !== true));

  async function runOnce(action: Action) {
    if (held?.label === action.label) return;
    held = action.repeats ? undefined : action;
    const pause = action.removes && new Promise((resolve) => setTimeout(resolve, doubleTapMs));
    await attempt(action.run);
    await pause;
    if (held === action) held = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key.startsWith('Arrow')) held = undefined;
    const action = all.find(({ key }) => key === shortcutOf(event));
    if (!action || event.repeat || !isShortcutFor(bar, event)) return;
    event.preventDefault();
    action.run();
  }
</script>

<svelte:window {onkeydown} onpointerdown={({ target }) => bar?.contains(target as Node) || (held = undefined)} />

<div bind:this={bar}>
  {#each all.filter((action) => action.pinned) as action (identityOf(action))}
    <Button
      class={{ 'wide-only': action.pinned === 'wide' }}
      icon={action.icon}
      filled={action.filled}
      label={action.label}
      aria-keyshortcuts={action.key}
      repeats={action.repeats}
      busy={held?.label === action.label}
      onclick={action.run}
    />
  {/each}
  {#if inMenu.length}
    <span class={{ 'narrow-only': inMenu.every((action) => action.pinned) }}><Menu actions={inMenu} /></span>
  {/if}
</div>

<style>
  div,
  span {
    display: flex;
    flex: none;
    gap: 2px;
  }
</style>
