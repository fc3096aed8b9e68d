<!-- The viewer's panel for comments. -->
<script lang="ts">
  import { X } from 'lucide';
  import { closeOnBack } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Conversation from './Conversation.svelte';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';

  let { reactions, mediaId }: { reactions: Reactions; mediaId: string } = $props();

  const close = () => reactions.talk(false);

  closeOnBack('comments panel', close);

  /** The keyboard comes along, but not into the field: a phone's would cover the comments. */
  function takeFocus(panel: HTMLElement) {
    const opener = document.activeElement as HTMLElement | null;
    panel.focus();
    return () => requestAnimationFrame(() => opener?.focus());
  }
</script>

<aside aria-label={t.comments} tabindex="-1" {@attach takeFocus}>
  <div class="row heading">
    <h2 class="grow">{t.comments}</h2>
    <Button icon={X} label={t.closeComments} onclick={close} />
  </div>
  {#key mediaId}<Conversation {reactions} {mediaId} />{/key}
</aside>

<style>
  aside {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    overflow-y: auto;
    background: var(--raised);
    color: var(--text);
    font-size: 17px;
  }
  .heading {
    padding: 4px 6px 0 16px;
    > :global(.button) {
      width: 48px;
      min-height: 48px;
      border-radius: 24px;
    }
  }
</style>
