<script lang="ts">
  import { t as account } from '../account/messages';
  import { session } from '../account/session.svelte';
  import { updateMe } from '../api/client';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Section from '../ui/Section.svelte';
  import Select from '../ui/Select.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { currentName, zonesWith } from './zones';

  const profile = $state({ name: session.user.name, timeZone: currentName(session.user.timeZone) });
  const zones = zonesWith(session.user.timeZone);

  async function submit() {
    session.me = await updateMe(profile);
    toast(t.profileSaved);
  }
</script>

<Section title={t.profile} text={session.user.email}>
  <Form {submit}>
    <Field label={account.name} autocomplete="name" required maxlength={200} bind:value={profile.name} />
    <Select
      label={t.timeZone}
      hint={t.timeZoneHint}
      options={zones.map((zone) => [zone, zone.replaceAll('_', ' ')] as const)}
      bind:value={profile.timeZone}
    />
  </Form>
</Section>
