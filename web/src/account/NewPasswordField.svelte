<script lang="ts">
  import Field from '../ui/Field.svelte';
  import { t } from './messages';

  let { label = t.newPassword, value = $bindable() }: { label?: string; value: string } = $props();
</script>

<Field {label} hint={t.passwordHint} type="password" autocomplete="new-password" required minlength={8} bind:value />
