<!-- Opens all of an album's comments. They are in the address, so Back leads from a photo to them. -->
<script lang="ts">
  import { MessageCircle } from 'lucide';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import AllComments from './AllComments.svelte';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';

  let { reactions }: { reactions: Reactions } = $props();

  let open = $state(false);

  // They stay open beneath the viewer, but after a reload must not open on top of it.
  $effect(() => {
    const wanted = router.query.get('comments') === 'all';
    if (!wanted || !router.query.has('view')) open = wanted;
  });
</script>

<Button icon={MessageCircle} onclick={() => router.openOverlay('comments', 'all')}>{t.allComments}</Button>
{#if open}<AllComments {reactions} close={() => router.closeOverlay('comments')} />{/if}
