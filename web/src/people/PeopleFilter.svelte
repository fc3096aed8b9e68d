<!-- The people that a search wants together, as chips among its filters. -->
<script lang="ts">
  import { UserRound, UsersRound } from 'lucide';
  import { getPerson } from '../api/client';
  import { whose } from '../household/whose.svelte';
  import Chip from '../search/Chip.svelte';
  import { t as shell } from '../shell/messages';
  import { router } from '../shell/router.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { nameOf } from './people';

  const ids = $derived([...new Set(router.query.getAll('personId'))]);

  async function add() {
    const choice = { title: t.choose, without: ids, whose: whose.query };
    const chosen = await openDialog(import('./ChooseDialog.svelte'), choice);
    if (typeof chosen === 'object') router.setQuery({ personId: [...ids, chosen.id] });
  }
</script>

{#snippet chosen(id: string, label: string)}
  <Chip
    icon={UserRound}
    {label}
    title={t.removeFromSearch}
    removable
    onclick={() => router.setQuery({ personId: ids.filter((other) => other !== id) })}
  />
{/snippet}

{#each ids as id (id)}
  {#await getPerson(id, { household: whose.offered })}
    {@render chosen(id, '…')}
  {:then person}
    {@render chosen(id, nameOf(person))}
  {:catch}
    {@render chosen(id, t.unnamed)}
  {/await}
{/each}
<Chip icon={UsersRound} label={shell.people} aria-haspopup="dialog" onclick={() => attempt(add)} />
