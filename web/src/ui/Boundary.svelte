<!-- Shows a message in place of what breaks while it is drawn. With `close`, the message lies over the page. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Dialog from './Dialog.svelte';
  import Failure from './Failure.svelte';
  import { t } from './messages';

  let { close, children }: { close?: () => void; children: Snippet } = $props();
</script>

<svelte:boundary onerror={(error) => console.error(error)}>
  {@render children()}
  {#snippet failed(error, retry)}
    {#if close}
      <Dialog title={t.failed} {close}><Failure {error} {retry} compact /></Dialog>
    {:else}
      <Failure {error} {retry} />
    {/if}
  {/snippet}
</svelte:boundary>
