<script lang="ts">
  import { allPages, listUsers, type ManagedUser } from '../api/client';
  import Field from '../ui/Field.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';
  import UserRow from './UserRow.svelte';

  const fewUsers = 8;
  const mostShown = 100;
  let wanted = $state('');

  const matches = ({ name, email }: ManagedUser) =>
    `${name} ${email}`.toLowerCase().includes(wanted.trim().toLowerCase());
</script>

<Section title={t.users} text={t.usersText}>
  <Loaded load={() => allPages(listUsers)} gauge>
    {#snippet children(users, reload)}
      {const found = $derived(users.filter(matches))}
      {#if users.length > fewUsers || wanted}
        <Field
          label={t.findUser}
          hint={found.length > mostShown ? t.someShown(mostShown, found.length) : undefined}
          type="search"
          bind:value={wanted}
        />
      {/if}
      <ul class="stack">
        {#each found.slice(0, mostShown) as user (user.id)}
          <UserRow {user} {reload} />
        {:else}
          <li class="muted">{t.noUsers}</li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
</Section>
