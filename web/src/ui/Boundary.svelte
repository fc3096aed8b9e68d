<!-- Shows a message in place of what breaks while it is drawn. With `close`, the message lies over the page. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import Dialog from './Dialog.svelte';
  import Failure from './Failure.svelte';
  import { t } from './messages';

  let { close, children }: { close?: () => void; children: Snippet } = $props();

  let failures = 0;

  function note(error: unknown) {
    failures++;
    console.error(error);
  }

  /** If it breaks again at once, the cause is in what the app remembers, and only a reload clears that. */
  async function retry(drawAgain: () => void) {
    const before = failures;
    drawAgain();
    await tick();
    if (failures > before) location.reload();
  }
</script>

<svelte:boundary onerror={note}>
  {@render children()}
  {#snippet failed(error, reset)}
    {#if close}
      <Dialog title={t.failed} {close}><Failure {error} retry={() => retry(reset)} compact /></Dialog>
    {:else}
      <Failure {error} retry={() => retry(reset)} />
    {/if}
  {/snippet}
</svelte:boundary>
