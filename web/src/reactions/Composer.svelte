<!-- Where a comment is written. It says who will read it, and keeps the text until the server has it. -->
<script lang="ts">
  import { Globe, Send, Users, X } from 'lucide';
  import { isPassing } from '../api/client';
  import { explain } from '../api/explain';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import { whoReads } from './audience';
  import { t } from './messages';
  import type { Reactions } from './reactions.svelte';
  import { visitorName } from './visitorName.svelte';

  let { reactions, mediaId, onsent }: { reactions: Reactions; mediaId: string; onsent: () => void } = $props();

  const id = $props.id();
  let field: HTMLTextAreaElement;
  let busy = $state(false);
  let failure = $state('');

  const { channel, drafts } = $derived(reactions);
  const draft = $derived(drafts.of(mediaId));

  export const focus = () => field.focus();

  async function onsubmit(event: Event) {
    event.preventDefault();
    if (busy) return;
    if (!draft?.text.trim()) return focus();
    busy = true;
    failure = '';
    try {
      await reactions.send(mediaId);
      onsent();
    } catch (error) {
      failure = isPassing(error) ? `${explain(error)} ${t.textKept}` : explain(error);
    }
    busy = false;
  }
</script>

<form aria-busy={busy} {onsubmit}>
  <div class={['row', 'small', draft?.link ? 'public' : 'muted']}>
    <Icon icon={draft?.link ? Globe : Users} size={18} />
    <p id="{id}-readers" class="grow">{whoReads(channel, draft?.link)}</p>
    {#if draft?.link}
      <Button icon={X} label={t.cancelReply} onclick={() => drafts.change(mediaId, { link: undefined })} />
    {/if}
  </div>
  <div class="row entry">
    <!-- No maxlength, which would silently cut off what is pasted. -->
    <textarea
      rows="2"
      dir="auto"
      aria-label={t.write}
      aria-describedby="{id}-readers"
      placeholder={t.write}
      bind:this={field}
      bind:value={() => draft?.text ?? '', (text) => drafts.change(mediaId, { text })}
      onkeydown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && onsubmit(event)}></textarea>
    <Button type="submit" kind="primary" icon={Send} {busy}>{t.send}</Button>
  </div>
  {#if failure}<p class="small" role="alert">{failure}</p>{/if}
  {#if channel.role === 'visitor' && visitorName.value}
    <div class="row small muted">
      <p class="clip">{t.writingAs(visitorName.value)}</p>
      <button type="button" class="link" onclick={() => visitorName.ask()}>{t.changeName}</button>
    </div>
  {/if}
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 10px 16px calc(12px + env(safe-area-inset-bottom));
    border-top: 1px solid var(--line);
  }
  .public {
    padding: 4px 0 4px 10px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }
  .entry {
    align-items: end;
    > :global(.button) {
      min-height: 52px;
      border-radius: 26px;
      font-size: 1em;
    }
  }
  textarea {
    min-height: 52px;
    max-height: 22dvh;
    padding-block: 13px;
    font-size: 1em;
    resize: none;
    field-sizing: content;
  }
  .link {
    flex: none;
    margin-block: -10px;
    padding-block: 10px;
  }
  [role='alert'] {
    color: var(--danger);
  }
</style>
