<script lang="ts">
  import { Bell, BellOff } from 'lucide';
  import { chooseNotificationUrl, testNotification, type BackupStatus } from '../api/client';
  import { confirmed } from '../security/confirmed';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Section from '../ui/Section.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { t } from './messages';

  let { status, reload }: { status: BackupStatus; reload: () => Promise<void> } = $props();

  const fixed = $derived(status.fixed.includes('notifications'));

  const choose = () => openDialog(import('./UrlDialog.svelte'), {}).then(reload);
  const remove = () => confirmed(() => chooseNotificationUrl({ url: '' })).then(reload);
</script>

<Section title={t.notifications} text={t.notificationsText}>
  {#if status.notifies}
    <Item icon={Bell} title={t.notifying} facts={[fixed && t.fixed]} />
    <div class="row buttons">
      <Button onclick={() => testNotification().then(() => toast(t.tested))}>{t.test}</Button>
      {#if !fixed}
        <Button onclick={choose}>{t.change}</Button>
        <Button kind="quiet" onclick={remove}>{t.remove}</Button>
      {/if}
    </div>
  {:else}
    <Item icon={BellOff} title={t.notNotifying}><Button onclick={choose}>{t.addUrl}</Button></Item>
  {/if}
</Section>

<style>
  .buttons {
    flex-wrap: wrap;
  }
</style>
