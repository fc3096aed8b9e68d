<script lang="ts">
  import { chooseNotificationUrl } from '../api/client';
  import { confirmed } from '../security/confirmed';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import { t } from './messages';

  let { close }: Closable = $props();

  let url = $state('');

  async function submit() {
    if (await confirmed(() => chooseNotificationUrl({ url }))) close(true);
  }
</script>

<Dialog title={t.notifications} {close}>
  <Form {submit} cancel={close}>
    <Field
      label={t.url}
      hint={t.urlHint}
      inputmode="url"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      placeholder="https://ntfy.sh/…"
      maxlength={1024}
      required
      bind:value={url}
    />
  </Form>
</Dialog>
