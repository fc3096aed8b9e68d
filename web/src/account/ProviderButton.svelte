<script lang="ts">
  import { LogIn } from 'lucide';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';
  import { visitProvider, type Admission } from './provider';

  let { name, admission }: { name: string | undefined; admission?: Admission } = $props();
</script>

{#if name}
  <Button icon={LogIn} onclick={() => visitProvider('logIn', admission)}>{t.continueWith(name)}</Button>
{/if}
