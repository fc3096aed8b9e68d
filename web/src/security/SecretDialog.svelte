<!-- Shows a token or a link that the server keeps no copy of. -->
<script lang="ts">
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import CopyField from './CopyField.svelte';
  import { t } from './messages';

  let { title, text, label, secret, close }: { title: string; text: string; label: string; secret: string } & Closable =
    $props();
</script>

<Dialog {title} {close} wide secret>
  <Form submit={() => close(true)} action={t.done}>
    <p class="muted">{text}</p>
    <CopyField {label} value={secret} />
  </Form>
</Dialog>
