<!-- Chooses the place and the passphrase of the nightly backups, as far as the server's settings leave them open. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Logged from '../admin/Logged.svelte';
  import { chooseBackupPlace, problemOf, type BackupChoice, type BackupStatus } from '../api/client';
  import { Explained } from '../api/explain';
  import { confirmed } from '../security/confirmed';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Select from '../ui/Select.svelte';
  import Switch from '../ui/Switch.svelte';
  import { t } from './messages';

  let { status, close }: { status: BackupStatus } & Closable = $props();

  const was = untrack(() => status);
  const wasBucket = was.place.startsWith('s3://');
  const isOpen = (part: BackupStatus['fixed'][number]) => !was.fixed.includes(part);
  const verbatim = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false } as const;

  let kind = $state<'folder' | 'bucket'>(wasBucket ? 'bucket' : 'folder');
  let folder = $state(wasBucket ? '' : was.place);
  let bucket = $state(wasBucket ? was.place.slice('s3://'.length) : '');
  const access = $state({ endpoint: was.endpoint, region: was.region, accessKey: '', secretKey: '' });
  let encrypt = $state(was.encrypted);
  let passphrase = $state('');
  let repeated = $state('');
  let startOver = $state(false);
  let refusal = $state.raw<ReturnType<typeof problemOf>>();

  function choiceOfPlace(): BackupChoice {
    if (!isOpen('place')) return {};
    if (kind === 'folder') return { place: folder };
    return { place: `s3://${bucket.trim().replace(/^s3:\/\//, '')}`, ...(isOpen('bucket') && access) };
  }

  function choiceOfPassphrase() {
    if (!isOpen('passphrase')) return undefined;
    if (!encrypt) return '';
    if (passphrase && passphrase !== repeated) throw new Explained(t.differ);
    return passphrase || undefined;
  }

  async function submit() {
    const choice = { ...choiceOfPlace(), passphrase: choiceOfPassphrase(), startOver };
    try {
      if (await confirmed(() => chooseBackupPlace(choice))) close(true);
    } catch (error) {
      refusal = problemOf(error);
      throw error;
    }
  }
</script>

<Dialog title={t.placeTitle} {close}>
  <Form {submit} cancel={close}>
    {#if isOpen('place')}
      <Select
        label={t.kind}
        hint={t.placeText}
        options={[
          ['folder', t.kinds.folder],
          ['bucket', t.kinds.bucket],
        ]}
        bind:value={kind}
      />
      {#if kind === 'folder'}
        <Field
          label={t.folder}
          hint={t.folderHint}
          placeholder="/mnt/backup/albumen"
          maxlength={1024}
          required
          {...verbatim}
          bind:value={folder}
        />
      {:else}
        <Field label={t.bucket} hint={t.bucketHint} maxlength={1000} required {...verbatim} bind:value={bucket} />
        {#if isOpen('bucket')}
          <Field label={t.endpoint} hint={t.endpointHint} maxlength={255} {...verbatim} bind:value={access.endpoint} />
          <Field label={t.region} maxlength={64} {...verbatim} bind:value={access.region} />
          <Field label={t.accessKey} maxlength={256} {...verbatim} bind:value={access.accessKey} />
          <Field
            label={t.secretKey}
            hint={was.hasKeys ? t.keysHint : undefined}
            type="password"
            autocomplete="new-password"
            maxlength={512}
            bind:value={access.secretKey}
          />
        {/if}
      {/if}
    {/if}
    {#if isOpen('passphrase')}
      <Switch label={t.encrypt} bind:checked={encrypt} />
      {#if encrypt}
        <Field
          label={t.passphrase}
          hint={was.encrypted && !passphrase ? t.passphraseKept : t.passphraseHint}
          type="password"
          autocomplete="new-password"
          minlength={12}
          maxlength={1024}
          required={!was.encrypted}
          bind:value={passphrase}
        />
        {#if passphrase || !was.encrypted}
          <Field label={t.repeat} type="password" autocomplete="new-password" required bind:value={repeated} />
        {/if}
      {/if}
    {/if}
    {#if refusal?.code === 'backup_place_away' || startOver}
      <Switch label={t.startOver} hint={t.startOverText} bind:checked={startOver} />
    {/if}
    {#if refusal?.code === 'backup_place_unusable'}<Logged text={refusal.detail} />{/if}
  </Form>
</Dialog>
