<script lang="ts">
  import { change } from '../account/session.svelte';
  import { updateUser, type ManagedUser } from '../api/client';
  import { formatBytes, gibibyte } from '../i18n/format';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { current, close }: { current: () => ManagedUser } & Closable = $props();

  const user = $derived(current());
  const draft = new Draft(() => ({ amount: Number((user.storage.limitBytes / gibibyte).toPrecision(7)) }));

  async function submit() {
    await draft.save(() => change(updateUser(user.id, { limitBytes: Math.round(draft.fields.amount * gibibyte) })));
    close(true);
  }
</script>

<Dialog title={t.quotaOf(user.name)} {close}>
  <Form {submit} cancel={close}>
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
  </Form>
</Dialog>
