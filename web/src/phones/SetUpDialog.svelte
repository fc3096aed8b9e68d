<!-- Shows a device's password for the only time, with the steps for the chosen app. -->
<script lang="ts">
  import type { DeviceLogin } from '../api/client';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import Select from '../ui/Select.svelte';
  import LoginFields from './LoginFields.svelte';
  import { t } from './messages';

  let { name, login, close }: { name: string; login: DeviceLogin } & Closable = $props();

  const apps = ['nextcloud', 'photoSync', 'folderSync', 'other'] as const;
  let app = $state<(typeof apps)[number]>('nextcloud');
  const isNextcloud = $derived(app === 'nextcloud');
</script>

<Dialog title={t.setUp(name)} {close} wide secret>
  <Form submit={() => close(true)} action={t.done}>
    <Select label={t.app} options={apps.map((choice) => [choice, t.apps[choice]] as const)} bind:value={app} />
    <div class="guide">
      <img src="data:image/png;base64,{isNextcloud ? login.nextcloudQr : login.pageQr}" alt={t.qrCode} />
      <ol class="stack">
        {#each t.steps[app] as step (step)}<li>{step}</li>{/each}
      </ol>
    </div>
    {#if isNextcloud}<Button class="narrow-only" href={login.nextcloudLink}>{t.openNextcloud}</Button>{/if}
    <LoginFields address={isNextcloud ? login.server : login.url} username={login.username} password={login.password} />
    <p class="small muted">{t.shownOnce}</p>
  </Form>
</Dialog>

<style>
  .guide {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 16px;
  }
  /* A scanner needs a light margin, in the dark theme too. */
  img {
    width: 212px;
    height: 212px;
    padding: 16px;
    border-radius: 8px;
    background: #fff;
  }
  ol {
    flex: 1 1 220px;
    gap: 8px;
    margin: 0;
    padding-left: 1.3em;
    list-style: decimal;
  }
</style>
