<script lang="ts">
  import { change } from '../account/session.svelte';
  import { updateUser, type ManagedUser } from '../api/client';
  import { formatBytes, gibibyte } from '../i18n/format';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Switch from '../ui/Switch.svelte';
  import { t } from './messages';

  let { current, close }: { current: () => ManagedUser } & Closable = $props();

  const user = $derived(current());
  // The largest limit stands for none.
  const noLimit = 9e15;
  const draft = new Draft(() => ({
    unlimited: user.storage.unlimited ?? false,
    amount: user.storage.unlimited ? 100 : Number((user.storage.limitBytes / gibibyte).toPrecision(7)),
  }));

  async function submit() {
    const { unlimited, amount } = draft.fields;
    const limitBytes = unlimited ? noLimit : Math.round(amount * gibibyte);
    await draft.save(() => change(updateUser(user.id, { limitBytes })));
    close(true);
  }
</script>

<Dialog title={t.quotaOf(user.name)} {close}>
  <Form {submit} cancel={close}>
    <Switch label={t.noQuota} hint={t.noQuotaHint} bind:checked={draft.fields.unlimited} />
    {#if !draft.fields.unlimited}
      <Field
        label={t.quota}
        hint={t.quotaHint(formatBytes(user.storage.usedBytes))}
        type="number"
        min={0}
        max={8_000_000}
        step="any"
        required
        bind:value={draft.fields.amount}
      />
    {/if}
  </Form>
</Dialog>
