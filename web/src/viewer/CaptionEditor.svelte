<!-- Saves on Enter, on leaving the field and on leaving the medium. Mount another for another medium. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Medium } from '../api/client';
  import Button from '../ui/Button.svelte';
  import { captions } from './captions.svelte';
  import { t } from './messages';

  let { medium }: { medium: Medium } = $props();

  const id = untrack(() => medium.id);
  const edit = $derived(captions.of(id));

  $effect(() => {
    void medium;
    untrack(() => captions.follow(id));
  });

  onMount(() => {
    captions.shownId = id;
    return () => {
      if (captions.shownId === id) captions.shownId = undefined;
      captions.save(id);
    };
  });
</script>

<textarea
  aria-label={t.caption}
  placeholder={t.addCaption}
  rows="2"
  maxlength="10000"
  bind:value={() => edit?.text ?? medium.caption, (text) => captions.type(medium, text)}
  onblur={() => captions.save(id)}
  onkeydown={(event) => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.closest('aside')?.focus();
  }}></textarea>
{#if edit?.trouble?.conflict}
  <div class="stack small" role="alert">
    <p class="trouble">{t.notSaved} {t.captionIsNow}</p>
    <blockquote class={{ muted: !medium.caption }}>{medium.caption || t.noCaption}</blockquote>
    <div class="row">
      <Button onclick={() => captions.insist(medium)}>{t.saveMine}</Button>
      <Button onclick={() => captions.discard(id)}>{t.discardMine}</Button>
    </div>
  </div>
{:else if edit?.trouble}
  <p class="small trouble" role="alert">{t.notSaved} {edit.trouble.words}</p>
{:else if edit?.saving}
  <p class="small muted saving">{t.saving}</p>
{/if}

<style>
  textarea {
    display: block;
    field-sizing: content;
    max-height: 40dvh;
    border-color: transparent;
    background: var(--hover);
    resize: none;
  }
  [role='alert'] {
    gap: 8px;
    margin-top: 8px;
  }
  .trouble {
    color: var(--danger);
  }
  /* Leaving the field by a click on a button below must not move that button. */
  .saving {
    height: 0;
  }
  blockquote {
    margin: 0;
    padding-left: 12px;
    border-left: 2px solid var(--outline);
    white-space: pre-wrap;
  }
  .row {
    flex-wrap: wrap;
  }
</style>
