<!-- Where toasts and the wait bar show. Each modal dialog has its own, since it covers the page's. -->
<script lang="ts">
  import { CircleAlert, X } from 'lucide';
  import { onMount } from 'svelte';
  import { explain } from '../api/explain';
  import { isShortcutFor, shortcutOf } from './action';
  import Button from './Button.svelte';
  import Icon from './Icon.svelte';
  import { t } from './messages';
  import { toast, toasts } from './toasts.svelte';
  import WaitBar from './WaitBar.svelte';

  const self = Symbol();
  let host = $state<HTMLElement>();
  const onTop = $derived(toasts.hosts.at(-1) === self);
  const shown = $derived(onTop ? toasts.current : undefined);

  onMount(() => {
    toasts.hosts = [...toasts.hosts, self];
    return () => (toasts.hosts = toasts.hosts.filter((other) => other !== self));
  });

  async function undo() {
    const takeBack = shown?.undo;
    if (!takeBack) return;
    toasts.current = undefined;
    try {
      await takeBack();
    } catch (error) {
      toast(explain(error), { failure: true, undo: takeBack });
    }
  }
</script>

<svelte:window onkeydown={(event) => shortcutOf(event) === 'z' && isShortcutFor(host, event) && undo()} />

{#if onTop}<WaitBar />{/if}
<div class="host" role="status" bind:this={host}>
  {#if shown}
    <div class="toast row">
      {#if shown.failure}<Icon icon={CircleAlert} size={18} />{/if}
      <span class="grow">{shown.text}</span>
      {#if shown.undo}<Button kind="quiet" class="undo" aria-keyshortcuts="z" onclick={() => void undo()}>
          {t.undo}
        </Button>{/if}
      {#if shown.retry}<Button kind="quiet" class="undo" onclick={shown.retry}>{t.retry}</Button>{/if}
      <Button icon={X} label={t.close} onclick={() => (toasts.current = undefined)} />
    </div>
  {/if}
</div>

<style>
  .host {
    position: fixed;
    inset: auto 12px calc(var(--tabs) + 16px);
    z-index: 40;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .toast {
    --hover: #fff2;
    --accent: #f4b24f;
    max-width: 560px;
    padding: 5px 5px 5px 18px;
    border-radius: 25px;
    background: #312c27;
    color: #f8f4ed;
    box-shadow: var(--shadow);
    pointer-events: auto;
    animation: rise 0.18s ease-out;
    :global(.undo) {
      margin-right: -8px;
      padding: 0 12px;
      color: var(--accent);
    }
  }
  @keyframes rise {
    from {
      translate: 0 12px;
    }
  }
</style>
