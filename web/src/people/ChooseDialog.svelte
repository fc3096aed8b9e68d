<!-- Picks a person or, if `orNew` is set, the name of someone new. -->
<script lang="ts">
  import { UserRoundPlus } from 'lucide';
  import type { Person } from '../api/client';
  import type { WhoseQuery } from '../household/whose.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import { t } from './messages';
  import PeopleList from './PeopleList.svelte';
  import PersonRow from './PersonRow.svelte';

  interface Props extends Closable<Person | string> {
    title: string;
    without?: string[];
    orNew?: boolean;
    whose?: WhoseQuery;
  }
  let { title, without = [], orNew = false, whose, close }: Props = $props();

  let typed = $state('');
  const name = $derived(typed.trim());

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (orNew && name) close(name);
  }
</script>

<Dialog {title} {close}>
  <form {onsubmit}><Field label={t.name} maxlength={200} autocomplete="off" bind:value={typed} /></form>
  <div class="list">
    <PeopleList {typed} {whose}>
      {#snippet children(all)}
        {const people = $derived(all.filter(({ id }) => !without.includes(id)))}
        {#each people as person (person.id)}<PersonRow {person} choose={() => close(person)} />{/each}
        {#if orNew && name && !all.some((person) => person.name.toLowerCase() === name.toLowerCase())}
          <Button kind="quiet" icon={UserRoundPlus} onclick={() => close(name)}>{t.newPerson(name)}</Button>
        {:else if !people.length && !orNew}
          <p class="muted">{name ? t.nobodyNamed : t.nobody}</p>
        {/if}
      {/snippet}
    </PeopleList>
  </div>
</Dialog>

<style>
  .list {
    height: min(320px, 40dvh);
    margin: 0 -8px;
    overflow-y: auto;
  }
  p {
    padding: 8px;
  }
</style>
