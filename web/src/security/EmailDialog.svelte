<!-- Corrects an address: the user's own, or as an admin someone else's. -->
<script lang="ts">
  import EmailField from '../account/EmailField.svelte';
  import { change } from '../account/session.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { Draft } from '../ui/draft.svelte';
  import Form from '../ui/Form.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { confirmed } from './confirmed';
  import { t } from './messages';

  interface Props extends Closable {
    current: () => string;
    save: (change: { email: string }) => Promise<{ email: string }>;
  }
  let { current, save, close }: Props = $props();

  const draft = new Draft(() => ({ email: current() }));

  async function submit() {
    if (!draft.dirty) return close();
    const saved = await confirmed(() => change(save({ email: draft.fields.email })));
    if (!saved) return;
    close(true);
    toast(t.emailChanged(saved.result.email));
  }
</script>

<Dialog title={t.changeEmail} {close}>
  <Form {submit} cancel={close}>
    <EmailField hint={t.emailHint} bind:value={draft.fields.email} />
  </Form>
</Dialog>
