<script lang="ts">
  import EmailField from '../account/EmailField.svelte';
  import { deleteUser, previewDeleteUser, type Losses, type ManagedUser } from '../api/client';
  import { Explained } from '../api/explain';
  import { confirmed } from '../security/confirmed';
  import { linesOf } from '../settings/deletion';
  import { t as settings } from '../settings/messages';
  import Confirm from '../ui/Confirm.svelte';
  import type { Closable, Question } from '../ui/dialogs.svelte';
  import { t } from './messages';

  let { user, losses, close }: { user: ManagedUser; losses: Losses } & Closable = $props();
  let typed = $state('');

  async function run() {
    if (typed.trim().toLowerCase().normalize() !== user.email) throw new Explained(t.otherEmail);
    await confirmed(() => deleteUser(user.id));
  }

  const ask = (losses: Losses): Question => ({
    title: t.deleteTitle(user.name),
    text: settings.forGood,
    list: linesOf(losses),
    action: t.delete,
    danger: true,
    run,
  });
</script>

<Confirm first={ask(losses)} read={() => previewDeleteUser(user.id).then(ask)} {close}>
  <EmailField label={t.typeEmail(user.email)} bind:value={typed} />
</Confirm>
