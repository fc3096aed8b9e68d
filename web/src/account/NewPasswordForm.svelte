<script lang="ts">
  import Form from '../ui/Form.svelte';
  import { t } from './messages';
  import NewPasswordField from './NewPasswordField.svelte';

  let { email, submit }: { email: string; submit: (password: string) => Promise<unknown> } = $props();
  let password = $state('');
</script>

<Form submit={() => submit(password)} action={t.setPassword} stretch>
  <!-- Tells a password manager whose password this is. -->
  <input hidden autocomplete="username" value={email} />
  <NewPasswordField bind:value={password} />
</Form>
