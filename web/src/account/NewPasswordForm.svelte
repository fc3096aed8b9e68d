<script lang="ts">
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { email, submit }: { email: string; submit: (password: string) => Promise<unknown> } = $props();
  let password = $state('');
</script>

<Form submit={() => submit(password)} action={t.setPassword} stretch>
  <!-- Tells a password manager whose password this is. -->
  <input hidden autocomplete="username" value={email} />
  <Field
    label={t.newPassword}
    hint={t.passwordHint}
    type="password"
    autocomplete="new-password"
    required
    minlength={8}
    bind:value={password}
  />
</Form>
