<!-- Says why a page may lack what recognition finds: the server has no model for it, or hasn't seen every picture yet. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import type { Me } from '../api/client';
  import { t } from './messages';

  let { task }: { task: Exclude<Me['recognition'][number], 'text'> } = $props();

  const { admin, pending, recognition } = $derived(session.user);
</script>

{#if !recognition.includes(task)}
  <p class="small muted">
    {t.withoutModel[task]}
    {#if admin}<a href="/admin?tab=server">{t.turnOnRecognition}</a>{:else}{t.askAdmin}{/if}
  </p>
{:else if pending}
  <p class="small muted">{t.stillLooking(pending)}</p>
{/if}

<style>
  p {
    padding-block: 8px;
  }
</style>
