<!-- Both directions of one partnership. -->
<script lang="ts">
  import { ArrowDownLeft, ArrowUpRight } from 'lucide';
  import type { Partnership, Terms } from '../api/client';
  import { formatWallClock } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';
  import { accept, askToEnd, editTerms, end } from './changes';
  import { t } from './messages';

  let { partner }: { partner: Partnership } = $props();

  const { userId, name, email, given, received } = $derived(partner);

  const factsOf = ({ since, canEdit }: NonNullable<Terms>) => [
    since ? t.from(formatWallClock(since, 'shortDay')) : t.whole,
    canEdit ? t.toEdit : t.toView,
  ];
</script>

<Section title={name} text={email}>
  {#if !received}
    <Item icon={ArrowDownLeft} title={t.notReceived(name)} facts={[t.onlyTheyOffer]} />
  {:else if received.accepted}
    <Item icon={ArrowDownLeft} title={t.received(name)} facts={factsOf(received)}>
      <Button kind="quiet" onclick={() => askToEnd(partner, 'received')}>{t.end.received}</Button>
    </Item>
  {:else}
    <Item icon={ArrowDownLeft} title={t.offered(name)} facts={[...factsOf(received), !given && t.yoursStays]}>
      <Button kind="quiet" onclick={() => end(partner, 'received')}>{t.decline}</Button>
      <Button kind="primary" onclick={() => accept(partner)}>{t.accept}</Button>
    </Item>
  {/if}

  {#if given}
    <Item icon={ArrowUpRight} title={given.accepted ? t.given(name) : t.waiting(name)} facts={factsOf(given)}>
      {#if given.accepted}
        <Button kind="quiet" onclick={() => askToEnd(partner, 'given')}>{t.end.given}</Button>
      {:else}
        <Button kind="quiet" onclick={() => end(partner, 'given')}>{t.withdraw}</Button>
      {/if}
      <Button onclick={() => editTerms(userId)}>{t.change}</Button>
    </Item>
  {:else}
    <Item icon={ArrowUpRight} title={t.notGiven(name)}>
      <Button kind={received?.accepted ? 'primary' : 'plain'} onclick={() => editTerms(userId)}>{t.shareBack}</Button>
    </Item>
  {/if}

  {#if given?.accepted && received?.accepted}
    <div><Button onclick={() => askToEnd(partner)}>{t.end.both}</Button></div>
  {/if}
</Section>
