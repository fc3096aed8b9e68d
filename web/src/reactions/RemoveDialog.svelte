<!-- Asks before a comment or someone else's heart goes. The owner can clear a flood with it. -->
<script lang="ts">
  import type { Reaction } from '../api/client';
  import Confirm from '../ui/Confirm.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Switch from '../ui/Switch.svelte';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';

  let { reactions, reaction, close }: { reactions: Reactions; reaction: Reaction } & Closable = $props();

  let allByAuthor = $state(false);
  let allThroughLink = $state(false);

  function run() {
    if (!allByAuthor) return reactions.remove(reaction);
    return reactions.remove(reaction, allThroughLink ? 'link' : 'author');
  }
</script>

<Confirm
  first={{
    title: reaction.text ? t.removeCommentTitle : t.removeHeartTitle,
    text: t.removeText,
    action: t.remove,
    danger: true,
    run,
  }}
  {close}
>
  {#if !reaction.mine}
    <Switch label={t.allByAuthor(reaction.authorName)} bind:checked={allByAuthor} />
    {#if allByAuthor && reaction.authorRole === 'visitor'}
      <Switch label={t.allThroughLink} bind:checked={allThroughLink} />
    {/if}
  {/if}
</Confirm>
