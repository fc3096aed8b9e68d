<!-- One of a slide's pictures, which is asked for again until it has come. -->
<script lang="ts">
  import { Retry } from '../api/retry.svelte';
  import { t } from './messages';
  import Remark from './Remark.svelte';

  let { src, alt = '', onerror }: { src: string; alt?: string; onerror: () => void } = $props();

  const retry = new Retry();
</script>

{#if !retry.waiting}
  <img
    {src}
    {alt}
    draggable="false"
    decoding="async"
    onload={() => retry.succeed()}
    onerror={() => {
      retry.fail();
      onerror();
    }}
  />
{/if}
{#if retry.failures}<Remark>{t.interrupted}</Remark>{/if}
