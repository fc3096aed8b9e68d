<!-- Fields with their buttons. It checks their limits, submits once at a time, and shows in place why that failed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { explain } from '../api/explain';
  import Button from './Button.svelte';
  import { enclosingFrame } from './dialogs.svelte';
  import { t } from './messages';
  import { checkFields } from './validity';

  interface Props {
    submit: () => unknown;
    /** The label of the submit button; "Save" unless given. */
    action?: string;
    cancel?: () => void;
    danger?: boolean;
    /** The button spans the form. */
    stretch?: boolean;
    children: Snippet;
  }
  let { submit, action, cancel, danger = false, stretch = false, children }: Props = $props();

  const slowMs = 1000;
  const frame = enclosingFrame() ?? { submitting: 0 };
  let slow = $state(false);
  let busy = $state(false);
  let failure = $state('');

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    failure = checkFields(event.currentTarget as HTMLFormElement) ?? '';
    if (failure) return;
    busy = true;
    frame.submitting++;
    const timer = setTimeout(() => (slow = true), slowMs);
    try {
      await submit();
    } catch (error) {
      failure = explain(error);
    }
    clearTimeout(timer);
    frame.submitting--;
    busy = false;
    slow = false;
  }
</script>

<form class="stack" aria-busy={busy} novalidate {onsubmit}>
  {@render children()}
  {#if failure}<p class="small" role="alert">{failure}</p>{/if}
  {#if slow}<p class="small muted" aria-live="polite">{t.waiting}</p>{/if}
  <div class={['row', { stretch }]}>
    {#if cancel}<Button kind="quiet" {busy} onclick={() => cancel()}>{t.cancel}</Button>{/if}
    <Button type="submit" {busy} kind={danger ? 'danger' : 'primary'}>{action ?? t.save}</Button>
  </div>
</form>

<style>
  [role='alert'] {
    color: var(--danger);
  }
  div {
    justify-content: end;
    margin-top: 4px;
  }
  .stretch > :global(*) {
    flex: 1;
    min-height: 44px;
    border-radius: 22px;
  }
</style>
