<!-- The text that was read in a picture, to select and copy. -->
<script lang="ts">
  import { Check, Copy } from 'lucide';
  import { listLines } from '../api/client';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { t } from './messages';

  let { id }: { id: string } = $props();

  let text = $state<HTMLElement>();
  let copied = $state(false);

  // navigator.clipboard is missing on a plain-HTTP home network.
  function copy() {
    if (text) getSelection()?.selectAllChildren(text);
    copied = document.execCommand('copy');
  }
</script>

<section aria-label={t.writing}>
  <Loaded load={() => listLines(id)}>
    {#snippet children({ items })}
      <div class="row">
        <h3 class="grow">{t.writing}</h3>
        <Button kind="quiet" icon={copied ? Check : Copy} onclick={copy}>{copied ? t.copied : t.copy}</Button>
      </div>
      <p dir="auto" bind:this={text}>{items.map((line) => line.text).join('\n')}</p>
    {/snippet}
  </Loaded>
</section>

<style>
  section {
    margin-top: 22px;
  }
  p {
    margin-top: 8px;
    padding: 12px 14px;
    border-radius: 12px;
    background: var(--sunken);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: text;
    -webkit-user-select: text;
  }
</style>
