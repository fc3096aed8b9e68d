<!-- A saved search, as an album. -->
<script lang="ts">
  import { Pencil, Search, SearchX, Trash2 } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { listSavedSearches, removeSavedSearch, type ListedSearch } from '../api/client';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import type { Actions } from '../ui/action';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Menu from '../ui/Menu.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import Results from './Results.svelte';

  let { id }: { id: string } = $props();

  let shown = $state.raw<ListedSearch>();

  async function load() {
    void session.revision;
    const wanted = id;
    shown = (await listSavedSearches()).items.find((search) => search.id === wanted);
    return shown;
  }

  async function remove({ title }: ListedSearch) {
    const run = () => change(removeSavedSearch(id));
    const removed = await confirm({
      title: t.removeTitle(title),
      text: t.removeText,
      action: t.remove,
      danger: true,
      run,
    });
    if (removed) router.go('/albums', { replace: true });
  }

  const actionsOf = (search: ListedSearch): Actions => [
    { label: t.rename, icon: Pencil, run: () => openDialog(import('./SaveDialog.svelte'), { id, search }) },
    { label: t.openSearch, icon: Search, run: () => router.go(`/search?${search.parameters}`) },
    { label: t.remove, icon: Trash2, danger: true, run: () => remove(search) },
  ];
</script>

<Page title={shown?.title ?? t.savedSearches} back="/albums">
  {#snippet tools()}
    <WhoseSwitch />
    {#if shown}<Menu actions={actionsOf(shown)} />{/if}
  {/snippet}
  <Loaded {load}>
    {#snippet children(search)}
      {#if search}
        {#key search.parameters}<Results question={search.parameters} />{/key}
      {:else}
        <Notice icon={SearchX} title={t.gone} text={t.goneText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
