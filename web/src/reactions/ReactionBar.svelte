<!-- The two large buttons under a picture. They have words, so that nobody takes the heart for the private favourite. -->
<script lang="ts">
  import { Heart, MessageCircle } from 'lucide';
  import { formatNumber } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';

  let { reactions, mediaId, talk }: { reactions: Reactions; mediaId: string; talk: () => void } = $props();

  const count = $derived(reactions.countOf(mediaId));
  const hearted = $derived(!!count?.hearted);
  // Beside the open panel, it would seem to count what is being typed.
  const unsent = $derived(!reactions.talking && !!reactions.drafts.of(mediaId)?.text);

  $effect(() => reactions.counts.watch(mediaId));
</script>

{#snippet number(value = 0)}
  {#if value}<b>{formatNumber(value)}</b>{/if}
{/snippet}

<div role="group" aria-label={t.reactions} class="reactions">
  {#if count !== null}
    <Button
      kind="quiet"
      class={{ hearted }}
      icon={Heart}
      filled={hearted}
      onclick={() => void attempt(() => reactions.setHeart(mediaId, !hearted))}
    >
      {hearted ? t.heartSent : t.sendHeart}
      {@render number(count?.hearts)}
    </Button>
    <Button kind="quiet" icon={MessageCircle} aria-expanded={reactions.talking} onclick={talk}>
      {unsent ? t.unsent : t.comments}
      {@render number(count?.comments)}
    </Button>
  {/if}
</div>

<style>
  .reactions {
    display: flex;
    justify-content: center;
    gap: 8px;
    max-width: 100%;
    min-height: 52px;
    > :global(.button) {
      flex: 0 1 auto;
      gap: 6px;
      min-width: 0;
      min-height: 52px;
      padding: 0 clamp(8px, 2.6vw, 22px);
      border-radius: 26px;
      background: #2f2c29;
      font-size: clamp(14px, 4vw, 17px);
      line-height: 1.15;
      white-space: normal;
      overflow-wrap: normal;
    }
    :global(svg) {
      width: 24px;
      height: 24px;
    }
    > :global(:first-child svg) {
      color: var(--heart);
    }
    > :global(.button.hearted) {
      background: #52202b;
    }
  }
  b {
    padding: 3px 7px;
    border-radius: 1em;
    background: #0006;
    font-size: 0.9em;
  }
</style>
