<script lang="ts">
  import { FolderPlus } from 'lucide';
  import { browseFolders, listFolders } from '../api/client';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Section from '../ui/Section.svelte';
  import FolderRow from './FolderRow.svelte';
  import { t } from './messages';

  async function load() {
    const [{ items }, roots] = await Promise.all([listFolders(), browseFolders()]);
    return { folders: items, allowed: roots.folders.length > 0 };
  }
</script>

<Section title={t.title} text={t.text}>
  <Loaded {load} live>
    {#snippet children({ folders, allowed }, reload)}
      <ul class="stack">
        {#each folders as folder (folder.id)}
          <FolderRow {folder} {reload} />
        {:else}
          <li class="muted">{t.none}</li>
        {/each}
      </ul>
      {#if allowed}
        {const connect = () => openDialog(import('./ChooseFolderDialog.svelte'), {}).then(reload)}
        <div><Button kind="primary" icon={FolderPlus} onclick={connect}>{t.connect}</Button></div>
      {:else}
        <p class="small muted">{t.noRoots}</p>
      {/if}
    {/snippet}
  </Loaded>
</Section>
