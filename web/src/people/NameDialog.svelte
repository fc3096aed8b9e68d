<!-- Names a person. Those who have such a name already are offered for a merge, since two people may share one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { change } from '../account/session.svelte';
  import { editPerson, type Person } from '../api/client';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';
  import { firstPeople, isOwn, merge } from './people';
  import PersonRow from './PersonRow.svelte';
  import Portrait from './Portrait.svelte';

  let { person, close }: { person: Person } & Closable<Person> = $props();

  const offered = 4;
  let name = $state(untrack(() => person.name));
  let namesakes = $state.raw<Person[]>([]);

  $effect(() => {
    const typed = name.trim();
    if (!typed || !isOwn(person)) return void (namesakes = []);
    firstPeople(offered, { typed }).then(
      ({ people }) => typed === name.trim() && (namesakes = people.filter(({ id }) => id !== person.id)),
      () => undefined, // naming works without them
    );
  });

  async function mergeWith(other: Person) {
    const kept = await merge([other, person]);
    if (kept) close(kept);
  }
</script>

<Dialog title={person.name ? t.rename : t.who} {close}>
  <Form submit={async () => close(await change(editPerson(person.id, { name })))} cancel={close}>
    <div class="face"><Portrait portrait={person.portrait} /></div>
    <Field label={t.name} maxlength={200} autocomplete="off" bind:value={name} />
    {#if namesakes.length}
      <div role="group" aria-label={t.sameAs}>
        <p class="small muted">{t.sameAs}</p>
        {#each namesakes as other (other.id)}<PersonRow person={other} choose={() => mergeWith(other)} />{/each}
      </div>
    {/if}
  </Form>
</Dialog>

<style>
  .face {
    justify-self: center;
    width: 112px;
  }
</style>
