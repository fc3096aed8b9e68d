<script lang="ts">
  import { FolderCheck, FolderInput, FolderSync, FolderX, Plug, RefreshCw, Trash2, Unplug } from 'lucide';
  import { change } from '../account/session.svelte';
  import { disconnectFolder, moveFolder, removeFolder, scanFolder, type Connected } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Menu from '../ui/Menu.svelte';
  import Meter from '../ui/Meter.svelte';
  import { t } from './messages';
  import Problems from './Problems.svelte';

  let { folder, reload }: { folder: Connected; reload: () => Promise<void> } = $props();

  const icons = { scanning: FolderSync, online: FolderCheck, offline: FolderX, disconnected: Unplug };
  const { id, path, state, scan, missing, scannedAt } = $derived(folder);
  const connected = $derived(state !== 'disconnected');

  const act = (request: Promise<unknown>) => change(request).finally(reload);

  const disconnect = () =>
    confirm({
      title: t.disconnectTitle(path),
      text: t.disconnectText,
      action: t.disconnect,
      run: () => act(disconnectFolder(id)),
    });

  const remove = () =>
    confirm({
      title: t.removeTitle(path),
      text: t.forgetText(missing),
      action: t.remove,
      danger: true,
      run: () => act(removeFolder(id)),
    });

  const move = () => openDialog(import('./ChooseFolderDialog.svelte'), { moved: id }).then(reload);
  const showMissing = () => openDialog(import('./MissingDialog.svelte'), { id }).then(reload);

  const actions: Actions = $derived([
    connected && { label: t.scan, icon: RefreshCw, run: () => act(scanFolder(id)) },
    !connected && { label: t.reconnect, icon: Plug, run: () => act(moveFolder(id, { path })) },
    { label: t.move, icon: FolderInput, run: move },
    connected && { label: t.disconnect, icon: Unplug, run: disconnect },
    !connected && { label: t.remove, icon: Trash2, danger: true, run: remove },
  ]);
</script>

<li class="stack">
  <Item
    icon={icons[state]}
    alarming={state === 'offline'}
    title={path}
    facts={[
      t.states[state],
      folder.userEmail,
      state === 'online' && t.files(scan.files),
      state === 'online' && scannedAt && t.scanned(formatInstant(scannedAt)),
    ]}
  >
    <Menu {actions} label={t.actionsFor(path)} />
  </Item>
  {#if state === 'scanning' && scan.read < scan.toRead}
    <Meter label={t.states.scanning} value={scan.read} max={scan.toRead} />
    <p class="small muted">{t.reading(scan.read, scan.toRead)}</p>
  {:else if state === 'scanning' && !scannedAt && scan.files}
    <p class="small muted">{t.looking(scan.files)}</p>
  {/if}
  {#if scan.problemCount}<Problems {scan} open={state === 'offline'} />{/if}
  {#if state === 'offline'}<p class="small muted">{t.offline}</p>{/if}
  {#if missing && connected}<div><Button onclick={showMissing}>{t.missing(missing)}</Button></div>{/if}
</li>

<style>
  li {
    gap: 8px;
  }
  li:not(:first-child) {
    padding-top: 16px;
    border-top: 1px solid var(--line);
  }
</style>
