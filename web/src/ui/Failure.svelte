<!-- Says why something isn't there. After a failure that may pass, it tries again by itself. -->
<script lang="ts">
  import { CloudOff } from 'lucide';
  import { isPassing } from '../api/client';
  import { whenBack } from '../api/connection.svelte';
  import { explain } from '../api/explain';
  import { NotLoaded } from '../i18n/catalogue.svelte';
  import Button from './Button.svelte';
  import { t } from './messages';
  import Notice from './Notice.svelte';

  let { error, retry, compact = false }: { error: unknown; retry: () => unknown; compact?: boolean } = $props();

  const retryMs = 5000;
  const retryIfPassing = () => isPassing(error) && retry();

  whenBack(retryIfPassing);
  // The next try waits for this one's failure, which is a new error.
  $effect(() => {
    if (!isPassing(error)) return;
    const timer = setTimeout(retryIfPassing, retryMs);
    return () => clearTimeout(timer);
  });
</script>

<svelte:window ononline={retryIfPassing} />

{#snippet again()}
  <Button onclick={() => (error instanceof NotLoaded ? location.reload() : retry())}>{t.retry}</Button>
{/snippet}

<div role="alert" class={{ stack: compact }}>
  {#if compact}
    <p class="muted">{explain(error)}</p>
    <div>{@render again()}</div>
  {:else}
    <Notice icon={CloudOff} title={t.failed} text={explain(error)}>{@render again()}</Notice>
  {/if}
</div>
