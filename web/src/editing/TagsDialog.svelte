<script lang="ts">
  import { Tag } from 'lucide';
  import { untrack } from 'svelte';
  import { listTags, type MediumDetails, type MediumSummary } from '../api/client';
  import { edit } from '../library/actions';
  import { t as library } from '../library/messages';
  import { shownTag, tagsOf, typedTag } from '../library/tags';
  import Chip from '../search/Chip.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { t } from './messages';
  import Offers from './Offers.svelte';
  import { readDetails, revise } from './revision';

  let { media, close }: { media: MediumSummary[] } & Closable = $props();

  const mostShown = 30;
  const mostOffered = 5;
  let typed = $state('');
  let added = $state<string[]>([]);
  let removed = $state<string[]>([]);

  const tagsIn = ({ keywords = [], hierarchy }: MediumDetails) => tagsOf({ keywords, hierarchy });
  const matches = (tag: string) => tag.toLowerCase().includes(typedTag(typed).toLowerCase());

  async function load() {
    const reading = untrack(() => readDetails(media, ['keywords', 'hierarchy']));
    const [before, known] = await Promise.all([reading, listTags()]);
    const counts: Record<string, number> = Object.create(null);
    for (const tag of before.flatMap(tagsIn)) counts[tag] = (counts[tag] ?? 0) + 1;
    const present = Object.entries(counts).sort(([, one], [, other]) => other - one);
    return { before, counts, present, known: known.items.map(({ name }) => name) };
  }

  function add(tag: string) {
    removed = removed.filter((other) => other !== tag);
    if (tag && !added.includes(tag)) added.push(tag);
    typed = '';
  }

  function onkeydown(event: KeyboardEvent) {
    // In an empty field, Enter saves. A Korean keyboard's first Enter only ends the syllable.
    if (event.key !== 'Enter' || !typed.trim()) return;
    event.preventDefault();
    if (!event.isComposing) add(typedTag(typed));
  }

  async function submit(before: MediumDetails[]) {
    add(typedTag(typed));
    const isDue = (tags: string[]) =>
      added.some((tag) => !tags.includes(tag)) || removed.some((tag) => tags.includes(tag));
    const due = before.filter((details) => isDue(tagsIn(details)));
    await revise(due, edit({ addTags: added, removeTags: removed }), t.tagsChanged);
    close(true);
  }
</script>

{#snippet chip(tag: string, remove: () => void, share?: string)}
  {const label = $derived(share ? `${shownTag(tag)} (${share})` : shownTag(tag))}
  <Chip type="button" icon={Tag} {label} aria-label={t.removeTag(label)} removable onclick={remove} />
{/snippet}

<Dialog title={library.editTags} {close}>
  <Loaded {load}>
    {#snippet children({ before, counts, present, known })}
      {const staying = $derived(
        present.filter(
          ([tag]) => !removed.includes(tag) && !added.includes(tag) && (present.length <= mostShown || matches(tag)),
        ),
      )}
      {const isOnAll = (tag: string) =>
        added.includes(tag) || (counts[tag] === before.length && !removed.includes(tag))}
      <Form submit={() => submit(before)} cancel={close}>
        <Field
          label={t.addTag}
          hint={t.addTagHint}
          maxlength={200}
          autocomplete="off"
          bind:value={typed}
          {onkeydown}
          {@attach (input) => input.focus()}
        />
        <Offers
          offers={known.filter((tag) => matches(tag) && !isOnAll(tag)).slice(0, mostOffered)}
          labelOf={shownTag}
          take={add}
        />
        <div class="chips">
          {#each added as tag (tag)}
            {@render chip(tag, () => {
              added = added.filter((other) => other !== tag);
              if (counts[tag]) removed.push(tag);
            })}
          {/each}
          {#each staying.slice(0, mostShown) as [tag, count] (tag)}
            {@render chip(tag, () => removed.push(tag), count < before.length ? t.onSome(count, before.length) : '')}
          {/each}
        </div>
        {#if staying.length > mostShown}<p class="small muted">{t.moreTags(staying.length - mostShown)}</p>{/if}
      </Form>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    /* Many tags must not push Save out of sight. */
    max-height: 24dvh;
    overflow-y: auto;
    > :global(button) {
      max-width: 100%;
    }
  }
</style>
