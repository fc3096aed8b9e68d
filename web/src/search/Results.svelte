<!-- What one question finds. For another question, mount another with {#key}. -->
<script lang="ts">
  import { SearchX } from 'lucide';
  import { untrack, type Snippet } from 'svelte';
  import { session } from '../account/session.svelte';
  import { searchMedia, type Explanation } from '../api/client';
  import HouseholdGallery from '../household/HouseholdGallery.svelte';
  import type { WhoseQuery } from '../household/whose.svelte';
  import { t as library } from '../library/messages';
  import { isMine } from '../library/rights';
  import { router } from '../shell/router.svelte';
  import { lookUp, type MediaSource } from '../timeline/source';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import { argumentsOf } from './question';
  import RecognitionNote from './RecognitionNote.svelte';

  interface Props {
    question: string;
    /** Follows the number of results, once that is known. It gets the ID of the first that is the user's own. */
    beside?: Snippet<[Explanation, string | undefined]>;
  }
  let { question, beside }: Props = $props();

  const unlikely = $derived(router.query.has('unlikely'));
  let first = $state.raw<{ explanation?: Explanation; id?: string }>({});
  let hasUnlikely = $state(false);

  const sourceOf = (whose: WhoseQuery): MediaSource => ({
    async page(paging, signal) {
      const asked = untrack(() => ({ ...argumentsOf(question), unlikely }));
      const page = await searchMedia({ ...asked, ...whose, ...paging, explain: !paging.cursor }, { signal });
      if (!paging.cursor) first = { explanation: page.explanation, id: page.items.find(isMine)?.id };
      hasUnlikely = !!page.hasUnlikely;
      return page;
    },
    lookUp,
  });

  function counted({ count, atLeast }: Explanation) {
    if (unlikely) return t.withUnlikely;
    return atLeast ? t.atLeast(library.items(count)) : library.items(count);
  }
</script>

<div class="row summary">
  <p class="small muted" role="status">{first.explanation && counted(first.explanation)}</p>
  {#if first.explanation}{@render beside?.(first.explanation, first.id)}{/if}
</div>
<HouseholdGallery {sourceOf} name={question} revision="{session.revision} {unlikely}">
  {#snippet empty()}
    <Notice icon={SearchX} title={t.nothing} text={t.nothingText}>
      {#if argumentsOf(question).q}<RecognitionNote task="content" />{/if}
    </Notice>
  {/snippet}
</HouseholdGallery>
{#if hasUnlikely && !unlikely}
  <div class="more">
    <Button onclick={() => router.setQuery({ unlikely: 'true' })}>{t.showMore}</Button>
    <p class="small muted">{t.showMoreText}</p>
  </div>
{/if}

<style>
  .summary {
    flex-wrap: wrap;
    min-height: 40px;
    margin-top: 6px;
  }
  .more {
    display: grid;
    justify-items: center;
    gap: 8px;
    padding: 20px 0 32px;
    text-align: center;
  }
</style>
