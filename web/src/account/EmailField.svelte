<!-- Not `type="email"`: browsers refuse or rewrite some addresses that aren't in ASCII. -->
<script lang="ts">
  import Field from '../ui/Field.svelte';
  import { t } from './messages';

  interface Props {
    label?: string;
    hint?: string;
    /** It is what the user logs in with, which a password manager may fill in. */
    login?: boolean;
    value: string;
  }
  let { label = t.email, hint, login = false, value = $bindable() }: Props = $props();
</script>

<Field
  {label}
  {hint}
  inputmode="email"
  autocapitalize="off"
  autocomplete={login ? 'username' : 'off'}
  required
  maxlength={254}
  bind:value
/>
