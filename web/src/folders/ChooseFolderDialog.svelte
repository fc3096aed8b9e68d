<!-- Browses the server's allowed folders, to connect one or to say where a connected one has moved. -->
<script lang="ts">
  import { CornerLeftUp, Folder } from 'lucide';
  import { session } from '../account/session.svelte';
  import { allPages, browseFolders, connectFolder, listUsers, moveFolder } from '../api/client';
  import { Explained } from '../api/explain';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Select from '../ui/Select.svelte';
  import { t } from './messages';

  let { moved, close }: { moved?: string } & Closable = $props();

  let opened = $state.raw<Awaited<ReturnType<typeof browseFolders>>>();
  let userId = $state(session.user.id);
  let place = $state<HTMLElement>();

  async function enter(path: string) {
    opened = await browseFolders({ path });
    place?.focus(); // the button that was pressed is gone
  }

  async function submit() {
    const path = opened?.path;
    if (!path) throw new Explained(t.chooseOne);
    await (moved ? moveFolder(moved, { path }) : connectFolder({ path, userId }));
    close(true);
  }
</script>

<Dialog title={moved ? t.moveTitle : t.connect} {close}>
  <Loaded load={() => Promise.all([browseFolders(), allPages(listUsers)])}>
    {#snippet children([roots, users])}
      {const { path, parent, folders } = $derived(opened ?? roots)}
      <Form {submit} action={moved ? t.useThis : t.connectThis} cancel={close}>
        <div class="row">
          {#if path}<Button icon={CornerLeftUp} label={t.up} onclick={() => enter(parent)} />{/if}
          <strong class="grow" tabindex="-1" bind:this={place}>{path || t.roots}</strong>
        </div>
        <ul>
          {#each folders as folder (folder.path)}
            <li><Button kind="quiet" icon={Folder} onclick={() => enter(folder.path)}>{folder.name}</Button></li>
          {:else}
            <li class="small muted empty">{t.noFolders}</li>
          {/each}
        </ul>
        {#if !moved}
          <Select
            label={t.owner}
            options={users.map(({ id, name, email }) => [id, `${name} (${email})`])}
            bind:value={userId}
          />
        {/if}
      </Form>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  strong {
    font-weight: 550;
    overflow-wrap: anywhere;
    outline: none;
  }
  ul {
    height: min(240px, 35dvh);
    padding: 4px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  li :global(.button) {
    justify-content: start;
    width: 100%;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .empty {
    padding: 12px;
  }
</style>
