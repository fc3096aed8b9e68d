<script lang="ts">
  import { AtSign } from 'lucide';
  import { t as account } from '../account/messages';
  import { change, session } from '../account/session.svelte';
  import { changeEmail, updateMe } from '../api/client';
  import Item from '../security/Item.svelte';
  import { t as security } from '../security/messages';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Section from '../ui/Section.svelte';
  import Select from '../ui/Select.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { currentName, zonesWith } from './zones';

  const timeZone = $derived(currentName(session.user.timeZone));
  const draft = new Draft(() => ({ name: session.user.name, timeZone }));

  async function submit() {
    await draft.save((changes) => change(updateMe(changes)));
    toast(t.profileSaved);
  }

  const correctEmail = () =>
    openDialog(import('../security/EmailDialog.svelte'), { current: () => session.user.email, save: changeEmail });
</script>

<Section title={t.profile}>
  <Item icon={AtSign} title={session.user.email}>
    <Button onclick={correctEmail}>{security.changeEmail}</Button>
  </Item>
  <Form {submit}>
    <Field label={account.name} autocomplete="name" required maxlength={200} bind:value={draft.fields.name} />
    <Select label={t.timeZone} hint={t.timeZoneHint} options={zonesWith(timeZone)} bind:value={draft.fields.timeZone} />
  </Form>
</Section>
