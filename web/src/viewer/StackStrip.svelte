<!-- The files of the stack that is shown, the top first. -->
<script lang="ts">
  import Picture from '../ui/Picture.svelte';
  import { t } from './messages';
  import type { Position } from './position.svelte';

  let { position }: { position: Position } = $props();

  const ending = (name: string) => /\.(\w{1,4})$/.exec(name)?.[1]?.toUpperCase();
</script>

<nav class={['strip', { raised: position.medium?.kind === 'video' }]} aria-label={t.stackOf(position.stack.length)}>
  {#each position.stack as { id, name, tileUrl, placeholder } (id)}
    <button aria-label={name} title={name} aria-current={id === position.medium?.id} onclick={() => position.show(id)}>
      {#if tileUrl}<Picture url={tileUrl} {placeholder} lazy />{/if}
      <span class="ending" aria-hidden="true">{ending(name)}</span>
    </button>
  {/each}
</nav>

<style>
  .strip {
    position: absolute;
    bottom: calc(14px + env(safe-area-inset-bottom));
    left: 50%;
    display: flex;
    gap: 6px;
    width: max-content;
    max-width: calc(100% - 24px);
    padding: 6px;
    overflow-x: auto;
    border-radius: 14px;
    background: #1b1a19b8;
    translate: -50%;
    pointer-events: auto;
    scrollbar-width: thin;
  }
  /* It stays clear of a video's own controls. */
  .raised {
    bottom: 84px;
  }
  button {
    position: relative;
    flex: none;
    width: 56px;
    height: 56px;
    overflow: hidden;
    border: 2px solid transparent;
    border-radius: 9px;
  }
  [aria-current='true'] {
    border-color: #fff;
  }
  .ending {
    position: absolute;
    inset: auto 0 0;
    background: #000000b8;
    font-size: 0.62rem;
    font-weight: 600;
  }
</style>
