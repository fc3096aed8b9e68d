<!-- Makes a device, or edits one. -->
<script lang="ts">
  import { createDevice, updateDevice, type Device, type DeviceLogin } from '../api/client';
  import { sameTitle } from '../albums/albums.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Form from '../ui/Form.svelte';
  import DeviceFields from './DeviceFields.svelte';
  import { refuseTwin } from './devices';
  import { t } from './messages';

  let { device, close }: { device?: Device } & Closable<{ name: string; login: DeviceLogin }> = $props();

  const draft = new Draft(() => ({ name: device?.name ?? '', albumId: device?.albumId ?? '' }));

  async function submit() {
    const { name, albumId } = draft.fields;
    if (!device || !sameTitle(name, device.name)) await refuseTwin(name);
    if (!device) return close({ name, login: await createDevice({ name, albumId }) });
    await draft.save((changes) => updateDevice(device.id, changes));
    close();
  }
</script>

<Dialog title={device ? t.editTitle : t.backUp} {close}>
  <Form {submit} action={device ? undefined : t.next} cancel={close}>
    <DeviceFields bind:name={draft.fields.name} bind:albumId={draft.fields.albumId} />
  </Form>
</Dialog>
