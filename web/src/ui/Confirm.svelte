<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Explained } from '../api/explain';
  import Dialog from './Dialog.svelte';
  import type { Closable, Question } from './dialogs.svelte';
  import Form from './Form.svelte';
  import { t } from './messages';

  interface Props extends Closable {
    first: Question;
    read?: () => Promise<Question>;
    /** Fields that go with the yes. */
    children?: Snippet;
  }
  let { first, read, close, children }: Props = $props();

  let question = $derived(first);
  const linesOf = ({ list = [] }: Question) => list.filter((line) => typeof line === 'string');
  const wordsOf = (asked: Question) => [asked.title, asked.text, ...linesOf(asked)].join('\n');

  async function submit() {
    const agreed = wordsOf(question);
    if (read) question = await read();
    if (wordsOf(question) !== agreed) throw new Explained(t.changedMeanwhile);
    await question.run?.();
    close(true);
  }
</script>

<Dialog title={question.title} {close}>
  <Form action={question.action} danger={question.danger} {submit} cancel={close}>
    <p class="muted">{question.text}</p>
    {#if linesOf(question).length}
      <ul>
        {#each new Set(linesOf(question)) as line (line)}<li>{line}</li>{/each}
      </ul>
    {/if}
    {@render children?.()}
  </Form>
</Dialog>

<style>
  ul {
    display: grid;
    gap: 6px;
    padding-left: 20px;
    list-style: disc;
  }
</style>
