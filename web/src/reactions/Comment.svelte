<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Reaction } from '../api/client';
  import { formatInstant, joinFacts } from '../i18n/format';
  import { whereSaid } from './audience';
  import Author from './Author.svelte';
  import type { Reactions } from './reactions.svelte';

  let { reactions, comment, children }: { reactions: Reactions; comment: Reaction; children?: Snippet } = $props();
</script>

<div class="row"><Author reaction={comment} /></div>
<p class="text" dir="auto">{comment.text}</p>
<div class="row foot">
  <p class="small muted grow">{joinFacts([formatInstant(comment.createdAt), whereSaid(reactions.channel, comment)])}</p>
  {@render children?.()}
</div>

<style>
  /* Stacked accents stay inside their comment, and the bubble shows where it ends, so that it can't imitate the next. */
  .text {
    margin: 6px 0 2px;
    padding: 8px 12px;
    overflow: hidden;
    border-radius: 4px 14px 14px;
    background: var(--sunken);
    box-shadow: inset 0 0 0 1px var(--line);
    white-space: pre-wrap;
  }
  .foot {
    gap: 0;
  }
</style>
