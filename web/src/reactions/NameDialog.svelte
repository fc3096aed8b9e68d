<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { current, close }: { current: string } & Closable<string> = $props();

  let name = $state(untrack(() => current));
</script>

<Dialog title={t.whoAreYou} {close}>
  <Form submit={() => close(name.trim())} action={t.goOn} stretch>
    <Field label={t.yourName} hint={t.nameHint} required maxlength={50} autocomplete="name" bind:value={name} />
  </Form>
</Dialog>
