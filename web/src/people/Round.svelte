<!-- Asks of one face after another whether it is a person. -->
<script lang="ts">
  import { PartyPopper, Sparkles, ThumbsDown, ThumbsUp } from 'lucide';
  import { change } from '../account/session.svelte';
  import { keepPeopleApart, mergePeople, statusOf, type Suggestion } from '../api/client';
  import { isShortcutFor, shortcutOf } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { nameOf, pageOf } from './people';
  import Portrait from './Portrait.svelte';

  let { questions, again, back }: { questions: Suggestion[]; again: () => unknown; back: string } = $props();

  let at = $state(0);
  let busy = $state(false);
  const question = $derived(questions[at]);

  async function answer(same: boolean) {
    if (!question || busy) return;
    const { person, candidate } = question;
    busy = true;
    try {
      await change(
        same
          ? mergePeople(person.id, { personIds: [candidate.id] })
          : keepPeopleApart(person.id, { personId: candidate.id }),
      );
    } catch (error) {
      if (statusOf(error) !== 404) throw error; // otherwise one of the two has been merged meanwhile
    } finally {
      busy = false;
    }
    at++;
  }

  function skip() {
    if (question && !busy) at++;
  }

  function onkeydown(event: KeyboardEvent) {
    const run = { y: () => answer(true), n: () => answer(false), s: skip }[shortcutOf(event).toLowerCase()];
    if (run && !event.repeat && isShortcutFor(undefined, event)) attempt<unknown>(run);
  }
</script>

<svelte:window {onkeydown} />

{#if question}
  {const { person, candidate } = $derived(question)}
  <div class="round">
    <p class="small muted">{t.progress(at + 1, questions.length)}</p>
    <h2 aria-live="polite">{t.question(person.name)}</h2>
    <div class="faces">
      <a class="candidate" href={pageOf(candidate.id)}>
        <Portrait portrait={candidate.portrait} />
        <span class="small muted">{t.photos(candidate.count)}</span>
      </a>
      <div class="person">
        <Portrait portrait={person.portrait} />
        <span class="small muted clip">{nameOf(person)}</span>
      </div>
    </div>
    <div class="answers">
      <Button icon={ThumbsDown} aria-keyshortcuts="n" {busy} onclick={() => answer(false)}>{t.no}</Button>
      <Button kind="primary" icon={ThumbsUp} aria-keyshortcuts="y" {busy} onclick={() => answer(true)}>{t.yes}</Button>
    </div>
    <Button kind="quiet" aria-keyshortcuts="s" onclick={skip}>{t.skip}</Button>
    <p class="small muted wide-only">{t.keys}</p>
  </div>
{:else if questions.length}
  <Notice icon={PartyPopper} title={t.roundDone}>
    <Button href={back}>{t.done}</Button>
    <Button kind="primary" onclick={again}>{t.anotherRound}</Button>
  </Notice>
{:else}
  <Notice icon={Sparkles} title={t.noQuestions} text={t.noQuestionsText} />
{/if}

<style>
  .round {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 12px;
    max-width: 440px;
    margin: 4vh auto 0;
    text-align: center;
    /* On a phone the answers are at the bottom, where thumbs reach. */
    @media (width < 760px) {
      min-height: calc(96dvh - var(--header) - var(--tabs) - 40px);
    }
  }
  h2 {
    font-size: 1.5rem;
  }
  .faces {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    align-items: center;
    gap: 20px;
    width: 100%;
    margin: 16px 0;
    span {
      display: block;
      margin-top: 8px;
    }
  }
  .answers {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
    width: 100%;
    :global(.button) {
      height: 56px;
      border-radius: 28px;
      font-size: 1.05rem;
    }
  }
</style>
