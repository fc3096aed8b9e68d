<!-- Takes files that are dropped anywhere, and holds the progress panel across pages. -->
<script lang="ts">
  import { Upload } from 'lucide';
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { t } from '../library/messages';
  import Notice from '../ui/Notice.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { droppedFiles } from './dropped';
  import { notesKey } from './keys';
  import { uploads } from './uploads.svelte';

  // Each element that a drag crosses reports entering and leaving.
  let depth = $state(0);
  const hasFiles = (event: DragEvent) => !!event.dataTransfer?.types.includes('Files');

  function ondrop(event: DragEvent) {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    depth = 0;
    void uploads.start(droppedFiles(event.dataTransfer));
  }

  // The panel tells of unfinished uploads: those that this browser has noted, and those that hold the user's storage.
  $effect(() => {
    const { sender } = uploads;
    untrack(() => {
      const holdsStorage = sender === session.me?.id && session.me?.storage.reservedBytes;
      if (sender && (holdsStorage || localStorage.getItem(notesKey(sender)))) void attempt(() => uploads.loadPanel());
    });
  });
</script>

<svelte:window
  ondragenter={(event) => hasFiles(event) && depth++}
  ondragleave={(event) => hasFiles(event) && (depth = Math.max(0, depth - 1))}
  ondragover={(event) => hasFiles(event) && event.preventDefault()}
  {ondrop}
  onbeforeunload={(event) => uploads.held && event.preventDefault()}
/>

{#if uploads.panel}
  <uploads.panel.default />
{:else if uploads.held}
  <p class="upload-card" role="status">{uploads.stranded ? t.uploadsHeld : t.uploadsStarting}</p>
{/if}
{#if uploads.target && depth}
  {const { title, audience } = $derived(uploads.target)}
  <div>
    <Notice icon={Upload} title={t.drop} text={title ? `${t.dropInto(title)} ${audience ?? ''}` : t.dropText} />
  </div>
{/if}

<style>
  :global(.upload-card) {
    position: fixed;
    right: 60px;
    bottom: calc(var(--tabs) + 20px);
    z-index: 25;
    width: 400px;
    border: 1px solid var(--line);
    border-radius: 16px;
    background: var(--raised);
    box-shadow: var(--shadow);
    @media (width < 760px) {
      inset: auto 10px calc(var(--tabs) + 10px);
      width: auto;
    }
  }
  p {
    padding: 16px 18px;
  }
  div {
    position: fixed;
    inset: 0;
    z-index: 60;
    display: grid;
    place-content: center;
    padding-bottom: 16vh;
    background: color-mix(in srgb, var(--page) 94%, transparent);
    outline: 2px dashed var(--accent);
    outline-offset: -20px;
    pointer-events: none;
  }
</style>
