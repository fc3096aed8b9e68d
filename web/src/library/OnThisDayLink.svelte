<!-- It sits in the title bar, where its late arrival moves no photo. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import { listOnThisDay, type MediumSummary } from '../api/client';
  import { connection } from '../api/connection.svelte';
  import { whose } from '../household/whose.svelte';
  import { today } from '../i18n/format';
  import Picture from '../ui/Picture.svelte';
  import { t } from './messages';

  let memories = $state.raw<MediumSummary[]>([]);

  // The timeline's own pictures go first.
  const delayMs = 500;

  async function load() {
    // The page is whole without it.
    const answer = await listOnThisDay(today(), { ...whose.query, limit: 10 }).catch(() => undefined);
    memories = answer?.items.filter(({ tileUrl }) => tileUrl).slice(0, 3) ?? memories;
  }

  $effect(() => {
    void [session.revision, connection.returns, whose.choice];
    const timer = setTimeout(load, delayMs);
    return () => clearTimeout(timer);
  });
</script>

{#if memories.length}
  <a class="row" href="/on-this-day">
    {#each memories as { id, tileUrl } (id)}<span class="memory"><Picture url={tileUrl ?? ''} /></span>{/each}
    <span class="title">{t.onThisDay}</span>
  </a>
{/if}

<style>
  a {
    flex: none;
    gap: 0;
    height: 40px;
    padding: 0 16px;
    border-radius: 20px;
    background: var(--sunken);
    font-size: 0.9rem;
    font-weight: 550;
    &:hover {
      background: var(--accent-soft);
    }
  }
  .memory {
    width: 32px;
    height: 32px;
    margin-left: -12px;
    border: 2px solid var(--sunken);
    border-radius: 50%;
    overflow: hidden;
  }
  .title {
    margin-left: 8px;
  }
</style>
