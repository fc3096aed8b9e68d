<script lang="ts">
  import { t as account } from '../account/messages';
  import NewPasswordField from '../account/NewPasswordField.svelte';
  import { change, session } from '../account/session.svelte';
  import { changePassword } from '../api/client';
  import { confirmed } from '../security/confirmed';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Section from '../ui/Section.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { t } from './messages';

  let currentPassword = $state('');
  let newPassword = $state('');

  async function submit() {
    if (!(await confirmed(() => change(changePassword({ currentPassword, newPassword }))))) return;
    currentPassword = newPassword = '';
    toast(t.passwordChanged);
  }
</script>

<Section title={account.password} text={t.passwordText}>
  <Form {submit} action={session.user.hasPassword ? t.changePassword : account.setPassword}>
    <!-- Tells a password manager whose password this is. -->
    <input hidden autocomplete="username" value={session.user.email} />
    {#if session.user.hasPassword}
      <Field
        label={t.currentPassword}
        type="password"
        autocomplete="current-password"
        required
        bind:value={currentPassword}
      />
    {/if}
    <NewPasswordField bind:value={newPassword} />
  </Form>
</Section>
