<!-- A Nextcloud app opens this to log in. Nothing is granted until the user says so. -->
<script lang="ts">
  import { Check, Smartphone } from 'lucide';
  import { session } from '../account/session.svelte';
  import { grantDevice, problemOf } from '../api/client';
  import Page from '../shell/Page.svelte';
  import { router, visitMemory } from '../shell/router.svelte';
  import Form from '../ui/Form.svelte';
  import Notice from '../ui/Notice.svelte';
  import DeviceFields from './DeviceFields.svelte';
  import { refuseTwin } from './devices';
  import { t } from './messages';

  const code = router.query.get('code') ?? '';
  const app = router.query.get('app') ?? '';
  const memory = visitMemory<boolean>('granted');

  // Some apps call themselves by the phone's model, and others as a browser would.
  let name = $state(app.startsWith('Mozilla/') ? '' : app);
  let albumId = $state('');
  let granted = $state(!!memory.read());

  async function submit() {
    await refuseTwin(name);
    await grantDevice({ code, name, albumId }).catch((error: unknown) => {
      if (problemOf(error)?.code !== 'already_granted') throw error;
    });
    granted = true;
    memory.write(true);
  }
</script>

<Page title={granted ? t.phones : t.connectTitle}>
  {#if granted}
    <Notice icon={Check} title={t.connected} text={t.connectedText} />
  {:else if /^[0-9a-f]{64}$/.test(code)}
    <div>
      <Form {submit} action={t.letIn} cancel={() => router.go('/', { replace: true })}>
        <p>{t.connectText(session.user.email)}</p>
        <DeviceFields bind:name bind:albumId />
      </Form>
    </div>
  {:else}
    <Notice icon={Smartphone} title={t.noCode} />
  {/if}
</Page>

<style>
  div {
    max-width: 480px;
  }
</style>
