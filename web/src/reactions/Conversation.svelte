<!-- One medium's hearts and comments, with the newest at the bottom, and the field for the next. -->
<script lang="ts">
  import { Heart, X } from 'lucide';
  import { untrack } from 'svelte';
  import type { Reaction } from '../api/client';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import Pending from '../ui/Pending.svelte';
  import Author from './Author.svelte';
  import Comment from './Comment.svelte';
  import Composer from './Composer.svelte';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';
  import { Thread } from './thread.svelte';

  let { reactions, mediaId }: { reactions: Reactions; mediaId: string } = $props();

  const comments = untrack(() => new Thread(reactions, { kind: 'comment', mediaId, limit: 30 }));
  const hearts = untrack(() => new Thread(reactions, { kind: 'heart', mediaId, limit: 12 }));
  let composer: Composer;
  let scroller = $state<HTMLElement>();

  const remove = (reaction: Reaction) => openDialog(import('./RemoveDialog.svelte'), { reactions, reaction });

  function reply({ link }: Reaction) {
    reactions.drafts.change(mediaId, { link });
    composer.focus();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scroller" role="region" aria-label={t.reactions} tabindex="0" bind:this={scroller}>
  <div class="stack">
    {#if hearts.items?.length}
      <ul class="hearts" aria-label={t.heartsFrom}>
        {#each hearts.items as heart (heart.id)}
          <li class="row">
            <Icon icon={Heart} size={16} filled />
            <Author reaction={heart} />
            {#if reactions.mayRemove(heart) && !heart.mine}
              <Button icon={X} label={t.removeHeartOf(heart.authorName)} onclick={() => remove(heart)} />
            {/if}
          </li>
        {/each}
        {#if hearts.hasEarlier}<li><Button kind="quiet" onclick={() => hearts.showEarlier()}>{t.more}</Button></li>{/if}
      </ul>
    {/if}
    {#if comments.hasEarlier}<Button onclick={() => comments.showEarlier()}>{t.earlier}</Button>{/if}
    {#if comments.items}
      <ul class="stack comments" aria-label={t.comments} aria-live="polite">
        {#each [...comments.items].reverse() as comment (comment.id)}
          <li>
            <Comment {reactions} {comment}>
              {#if comment.link?.open && !comment.mine}
                <Button kind="quiet" class="reply" onclick={() => reply(comment)}>{t.reply}</Button>
              {/if}
              {#if reactions.mayRemove(comment)}
                <Button kind="quiet" onclick={() => remove(comment)}>{t.remove}</Button>
              {/if}
            </Comment>
          </li>
        {:else}
          <li class="muted">{t.none}</li>
        {/each}
      </ul>
    {:else}
      <Pending error={comments.failure} retry={() => comments.refresh()} compact />
    {/if}
  </div>
</div>
<Composer {reactions} {mediaId} onsent={() => scroller?.scrollTo({ top: 0 })} bind:this={composer} />

<style>
  /* Reversed, it starts at the bottom and stays there as comments come. */
  .scroller {
    display: flex;
    flex-direction: column-reverse;
    padding: 4px 16px 10px;
    overflow-y: auto;
    outline-offset: -2px;
    overscroll-behavior: contain;
    > div {
      margin-bottom: auto;
    }
  }
  .hearts {
    display: flex;
    flex-wrap: wrap;
    gap: 0 16px;
    li {
      gap: 6px;
      min-width: 0;
      min-height: 40px;
      > :global(svg) {
        color: var(--heart);
      }
    }
  }
  .comments {
    gap: 12px;
    :global(.button) {
      min-height: 44px;
      padding: 0 10px;
    }
    :global(.reply) {
      color: var(--accent);
    }
  }
</style>
