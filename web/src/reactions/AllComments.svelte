<!-- All of an album's comments, the newest first, each with its photo. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { batchesOf, type Medium } from '../api/client';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Pending from '../ui/Pending.svelte';
  import Picture from '../ui/Picture.svelte';
  import Comment from './Comment.svelte';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';
  import { Thread } from './thread.svelte';

  let { reactions, close }: { reactions: Reactions; close: () => void } = $props();

  const thread = untrack(() => new Thread(reactions, { kind: 'comment', limit: 30 }));
  const media = new SvelteMap<string, Medium>();

  async function readMedia(wanted: Set<string>) {
    for (const ids of batchesOf([...wanted].filter((id) => !media.has(id)))) {
      for (const medium of await reactions.channel.lookUp(ids)) media.set(medium.id, medium);
    }
  }

  // A comment can be read without its picture, which is asked for again with the next change.
  $effect(() => {
    const wanted = new Set(thread.items?.map(({ mediaId }) => mediaId));
    untrack(() => readMedia(wanted).catch(() => {}));
  });
</script>

<Dialog title={t.allComments} wide {close}>
  {#if thread.items}
    <ul class="stack">
      {#each thread.items as comment (comment.id)}
        {const medium = $derived(media.get(comment.mediaId))}
        <li>
          <button aria-label={t.open(medium?.name ?? '')} onclick={() => reactions.talkAbout(comment.mediaId)}>
            {#if medium?.tileUrl}<Picture url={medium.tileUrl} placeholder={medium.placeholder} />{/if}
          </button>
          <div class="grow"><Comment {reactions} {comment} /></div>
        </li>
      {:else}
        <li class="muted">{t.noneInAlbum}</li>
      {/each}
    </ul>
    {#if thread.hasEarlier}<Button onclick={() => thread.showEarlier()}>{t.earlier}</Button>{/if}
  {:else}
    <Pending error={thread.failure} retry={() => thread.refresh()} compact />
  {/if}
</Dialog>

<style>
  li {
    position: relative;
    display: flex;
    align-items: start;
    gap: 14px;
  }
  button {
    flex: none;
    width: 76px;
    height: 76px;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--sunken);
    /* The whole row opens it. */
    &::after {
      content: '';
      position: absolute;
      inset: 0;
    }
  }
</style>
