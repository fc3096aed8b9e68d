<!-- A gallery that follows the choice of mine, theirs or both, and marks the tiles that are someone else's. -->
<script lang="ts">
  import { HeartHandshake } from 'lucide';
  import type { ComponentProps } from 'svelte';
  import MyGallery from '../library/MyGallery.svelte';
  import { isMine } from '../library/rights';
  import { partners } from '../partners/partners.svelte';
  import { markOwners } from '../timeline/owners';
  import type { MediaSource } from '../timeline/source';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import { queries, whose, type Choice, type WhoseQuery } from './whose.svelte';

  interface Props extends Omit<ComponentProps<typeof MyGallery>, 'source'> {
    sourceOf: (query: WhoseQuery) => MediaSource;
    /** In place of the user's. */
    choice?: Choice;
  }
  let { sourceOf, choice, name = '', count = $bindable(), empty: otherwise, ...rest }: Props = $props();

  const shown = $derived(choice ?? whose.choice);

  markOwners((medium) => {
    if (isMine(medium)) return undefined;
    const owner = partners.all?.find(({ userId }) => userId === medium.ownerId)?.name;
    return owner ? { label: t.ownedBy(owner), initial: [...owner][0] } : { label: t.someoneElses };
  });
</script>

{#key shown}
  <MyGallery source={sourceOf(queries[shown])} name="{name} {shown}" bind:count {...rest}>
    {#snippet empty()}
      {#if shown === 'theirs'}
        <Notice icon={HeartHandshake} title={t.nothingOfTheirs} text={t.nothingOfTheirsText}>
          <Button onclick={() => whose.choose('both')}>{t.showBoth}</Button>
        </Notice>
      {:else}
        {@render otherwise()}
      {/if}
    {/snippet}
  </MyGallery>
{/key}
