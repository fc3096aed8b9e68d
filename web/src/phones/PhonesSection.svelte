<script lang="ts">
  import { KeyRound, Pencil, Plus, Smartphone, Trash2 } from 'lucide';
  import { change } from '../account/session.svelte';
  import { albums } from '../albums/albums.svelte';
  import { listDevices, removeDevice, renewDevicePassword, type Device } from '../api/client';
  import { confirmed } from '../security/confirmed';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Menu from '../ui/Menu.svelte';
  import Section from '../ui/Section.svelte';
  import { factsOf } from './devices';
  import { t } from './messages';
  import SetUpDialog from './SetUpDialog.svelte';

  type Reload = () => Promise<void>;

  $effect(() => albums.keepFresh());

  // It is loaded with the page, so that a network fault can't come between a password and its only showing.
  const setUpDialog = Promise.resolve({ default: SetUpDialog });

  async function edit(device: Device | undefined, reload: Reload) {
    const made = await openDialog(import('./DeviceDialog.svelte'), { device });
    void reload();
    if (made) await openDialog(setUpDialog, made);
  }

  async function renew({ id, name, loggedOut }: Device, reload: Reload) {
    const question = { title: t.newPasswordTitle(name), text: t.newPasswordText, action: t.newPassword };
    if (!loggedOut && !(await confirm(question))) return;
    const renewed = await confirmed(() => renewDevicePassword(id)).finally(reload);
    if (renewed) await openDialog(setUpDialog, { name, login: renewed.result });
  }

  function remove({ id, name }: Device, reload: Reload) {
    const run = () => change(removeDevice(id)).finally(reload);
    return confirm({ title: t.removeTitle(name), text: t.removeText, action: t.remove, danger: true, run });
  }
</script>

<Section title={t.phones} text={t.phonesText}>
  <Loaded load={() => listDevices()} live>
    {#snippet children({ items }, reload)}
      {#each items as device (device.id)}
        <Item
          icon={Smartphone}
          title={device.name}
          facts={factsOf(device)}
          alarming={device.silent || device.loggedOut}
        >
          <Menu
            label={t.moreFor(device.name)}
            actions={[
              { label: t.edit, icon: Pencil, run: () => edit(device, reload) },
              { label: t.newPassword, icon: KeyRound, run: () => renew(device, reload) },
              { label: t.remove, icon: Trash2, danger: true, run: () => remove(device, reload) },
            ]}
          />
        </Item>
      {:else}
        <p class="muted">{t.noPhones}</p>
      {/each}
      <div><Button icon={Plus} onclick={() => edit(undefined, reload)}>{t.backUp}</Button></div>
    {/snippet}
  </Loaded>
</Section>
