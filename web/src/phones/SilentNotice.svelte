<!-- Stays above every page while a phone that used to back up is silent. -->
<script lang="ts">
  import { Smartphone } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { listDevices, updateDevice, type Device } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';

  let silent = $state.raw<Device[]>([]);
  const count = $derived(session.user.silentDevices);

  $effect(() => {
    void count;
    // A failure here mustn't get in the way of the page. Settings says the same.
    listDevices().then(
      ({ items }) => (silent = items.filter((device) => device.silent)),
      () => {},
    );
  });
</script>

{#each silent as { id, name, lastUploadAt } (id)}
  <Banner icon={Smartphone} text={t.silentNotice(name, formatInstant(lastUploadAt ?? '', 'shortDay'))}>
    <Button kind="quiet" onclick={() => change(updateDevice(id, { hush: true }))}>{t.dismiss}</Button>
    <Button kind="primary" href="/settings">{t.seePhones}</Button>
  </Banner>
{/each}
