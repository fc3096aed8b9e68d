<script lang="ts" module>
  import { Queue, retriable } from './queue.svelte';

  export const queue = new Queue();
</script>

<script lang="ts">
  import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, Pause, Play, X } from 'lucide';
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import { whenBack } from '../api/connection.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import { t as ui } from '../ui/messages';
  import Meter from '../ui/Meter.svelte';
  import { wakeAll } from './flow';
  import { detailOf, headingOf } from './headline';
  import { t } from './messages';
  import UnfinishedFiles from './UnfinishedFiles.svelte';
  import { uploads } from './uploads.svelte';
  import { explainSetback } from './verdict';

  const namesShown = 100;
  const { unfinished } = queue;

  let expanded = $state(innerWidth >= 760);
  const progress = $derived(queue.progress);
  const busy = $derived(!!progress?.left || queue.preparing > 0);
  // Whoever finds a device that was logged out learns no names from it.
  const discreet = $derived(queue.personal && !session.me);
  const leftOver = $derived(unfinished.files.length > 0 && unfinished.target?.sender === uploads.sender);
  const storageHeld = $derived(leftOver && unfinished.files.some(({ uploadId }) => uploadId));
  const outOfStorage = $derived(!!progress?.remarks.some(([, { code }]) => code === 'quota_exceeded'));
  const retries = $derived(retriable.reduce((sum, outcome) => sum + (progress?.counts[outcome] ?? 0), 0));
  const allWell = $derived(!!progress?.succeeded && !progress.troubled && !leftOver);

  const heading = $derived(
    queue.preparing && !progress?.left ? t.preparing : headingOf(progress, queue.paused, leftOver),
  );
  const detail = $derived(progress && (progress.left || !queue.preparing) ? detailOf(progress) : '');

  function lookForUnfinished() {
    if (uploads.target) void unfinished.look(uploads.target);
  }

  // A sender appears on the first page, after a login, and once a link's password was given.
  $effect(() => {
    if (!uploads.sender) return;
    untrack(lookForUnfinished);
    wakeAll();
  });
  $effect(() => {
    if (outOfStorage) untrack(lookForUnfinished);
  });
  whenBack(wakeAll);

  async function close() {
    const text = progress?.unsent || queue.preparing ? t.stopText : t.stopCheckingText;
    if (busy && !(await confirm({ title: t.stopTitle, text, action: t.stop, danger: true }))) return;
    queue.clear();
  }
</script>

<svelte:window
  onbeforeunload={(event) => busy && event.preventDefault()}
  onpagehide={() => queue.takeNotes()}
  ononline={wakeAll}
/>

{#if progress || busy || leftOver}
  <section class="upload-card" aria-label={t.uploads}>
    <div class="head row">
      {#if !busy}
        <span class={['outcome', { allWell }]}><Icon icon={allWell ? CircleCheck : CircleAlert} size={24} /></span>
      {/if}
      <div class="grow">
        <h2 aria-live="polite">{heading}</h2>
        <p class="small muted">{detail}</p>
      </div>
      {#if progress?.unsent && !discreet}
        <Button
          icon={queue.paused ? Play : Pause}
          label={queue.paused ? t.resume : t.pause}
          onclick={() => (queue.paused ? queue.resume() : queue.pause())}
        />
      {/if}
      {#if progress?.left && !discreet}
        <Button
          icon={expanded ? ChevronDown : ChevronUp}
          label={t.files}
          aria-expanded={expanded}
          onclick={() => (expanded = !expanded)}
        />
      {/if}
      <Button icon={X} label={busy ? t.stop : ui.close} onclick={close} />
    </div>

    {#if progress?.left}
      <div class="inset stack">
        {#if progress.obstacle?.kind === 'server'}
          <p class="small">{explainSetback(progress.obstacle.error, progress.obstacle.transfer.channel.target)}</p>
        {/if}
        <Meter label={t.totalProgress} value={progress.share} max={1} />
      </div>
    {/if}

    {#if progress && !discreet && (progress.left ? expanded : progress.remarks.length)}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <ul class="small" tabindex="0" aria-label={t.files}>
        {#each progress.remarks as [words, { trouble, code, names }] (words)}
          <li>
            <p class={{ trouble }}>{code === 'quota_exceeded' && storageHeld ? t.storageHeld : words}</p>
            <p class="muted">{t.names(names.slice(0, busy ? 3 : namesShown), names.length)}</p>
          </li>
        {/each}
        {#each progress.rows as { transfer, state, sent } (transfer)}
          <li class="row">
            <span class="clip grow">{transfer.file.name}</span>
            {#if state === 'checking'}
              <span class="muted">{t.checking}</span>
            {:else if sent}
              <span class="meter"><Meter label={transfer.file.name} value={sent} max={transfer.file.size} /></span>
            {:else}
              <span class="muted">{state === 'hashing' ? t.reading : t.waiting}</span>
            {/if}
          </li>
        {/each}
      </ul>
    {/if}

    {#if retries && !busy && !discreet}
      <div class="inset"><Button onclick={() => queue.retry()}>{t.retry(retries)}</Button></div>
    {/if}
    {#if leftOver && !busy}
      <UnfinishedFiles {unfinished} discarded={() => outOfStorage && queue.retry()} />
    {/if}
  </section>
{/if}

<style>
  section {
    max-height: calc(100dvh - var(--tabs) - 90px);
    overflow-y: auto;
    font-variant-numeric: tabular-nums;
  }
  .head {
    gap: 0;
    padding: 13px 8px 13px 18px;
  }
  h2 {
    font-size: 1rem;
  }
  .outcome {
    margin-right: 12px;
    color: var(--accent);
  }
  .allWell {
    color: var(--good);
  }
  .inset {
    gap: 10px;
    padding: 0 18px 16px;
  }
  ul {
    max-height: min(32dvh, 216px);
    padding: 8px 18px;
    overflow-y: auto;
    overflow-wrap: anywhere;
    border-top: 1px solid var(--line);
    outline-offset: -2px;
  }
  li {
    padding: 6px 0;
  }
  .trouble {
    color: var(--danger);
    font-weight: 550;
  }
  .meter {
    width: 84px;
  }
</style>
