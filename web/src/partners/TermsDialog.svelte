<!-- Offers the user's library, or changes how it is shared with the partner who is given. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import EmailField from '../account/EmailField.svelte';
  import { change } from '../account/session.svelte';
  import { offerLibrary, updatePartner } from '../api/client';
  import { today } from '../i18n/format';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Select from '../ui/Select.svelte';
  import Switch from '../ui/Switch.svelte';
  import { t } from './messages';
  import { partners } from './partners.svelte';

  let { userId, close }: { userId?: string } & Closable = $props();

  const partner = $derived(partners.all?.find((other) => other.userId === userId));
  // Fixed when it opens, so that saving never offers again what another device has just ended.
  const changing = untrack(() => !!partner?.given);
  const title = untrack(() => (partner ? t.shareWith(partner.name) : t.share));
  let email = $state(untrack(() => partner?.email ?? ''));

  const draft = new Draft(() => ({
    extent: (partner?.given?.since ? 'fromDate' : 'all') as 'all' | 'fromDate',
    firstDay: partner?.given?.since ?? today(),
    canEdit: partner?.given?.canEdit ?? false,
  }));
  const { fields } = draft;
  const extents = $derived((['all', 'fromDate'] as const).map((extent) => [extent, t.extents[extent]] as const));

  async function submit() {
    const since = fields.extent === 'all' ? '' : fields.firstDay;
    const { extent, firstDay, canEdit } = draft.changes;
    if (changing && userId)
      await change(updatePartner(userId, { since: extent || firstDay ? since : undefined, canEdit }));
    else await change(offerLibrary({ email, since, canEdit: fields.canEdit }));
    close(true);
  }
</script>

<Dialog {title} {close}>
  <Form {submit} action={changing ? undefined : t.offer} cancel={close}>
    {#if !userId}<EmailField label={t.email} hint={t.emailHint} bind:value={email} />{/if}
    <Select label={t.extent} hint={t.extentHint} options={extents} bind:value={fields.extent} />
    {#if fields.extent === 'fromDate'}
      <Field label={t.firstDay} type="date" required min="1000-01-01" max="9000-12-31" bind:value={fields.firstDay} />
    {/if}
    <Switch label={t.allowEditing} hint={t.allowEditingHint} bind:checked={fields.canEdit} />
    {#if changing}<p class="small muted">{t.changeHint}</p>{/if}
  </Form>
</Dialog>
