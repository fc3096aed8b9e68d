<script lang="ts">
  import { t as account } from '../account/messages';
  import { session } from '../account/session.svelte';
  import { deleteMe, previewDeleteMe, type Departure } from '../api/client';
  import { confirmed } from '../security/confirmed';
  import Confirm from '../ui/Confirm.svelte';
  import type { Closable, Question } from '../ui/dialogs.svelte';
  import Field from '../ui/Field.svelte';
  import { linesOf } from './deletion';
  import { t } from './messages';

  let { departure, close }: { departure: Departure } & Closable = $props();
  let password = $state('');

  async function run() {
    if (await confirmed(() => deleteMe({ password }))) session.end();
  }

  const ask = (departure: Departure): Question => ({
    title: t.deleteTitle,
    text: t.forGood,
    list: linesOf(departure),
    action: t.deleteEverything,
    danger: true,
    run,
  });
</script>

<Confirm first={ask(departure)} read={() => previewDeleteMe().then(ask)} {close}>
  {#if session.user.hasPassword}
    <Field label={account.password} type="password" autocomplete="current-password" required bind:value={password} />
  {/if}
</Confirm>
