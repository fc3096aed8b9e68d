<!-- Stands for something that isn't there yet: a spinner, or why it didn't come. -->
<script lang="ts">
  import Failure from './Failure.svelte';
  import Spinner from './Spinner.svelte';

  let { error, retry, compact }: { error: unknown; retry: () => unknown; compact?: boolean } = $props();
</script>

{#if error}
  <Failure {error} {retry} {compact} />
{:else}
  <Spinner />
{/if}
