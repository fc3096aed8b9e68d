<!-- Whether one member also views the albums inside. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Member } from '../api/client';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import InsideSwitch from './InsideSwitch.svelte';
  import { t } from './messages';

  interface Props extends Closable {
    albumId: string;
    member: Member;
    choose: (includeInside: boolean) => Promise<unknown>;
  }
  let { albumId, member, choose, close }: Props = $props();

  let checked = $state(untrack(() => !!member.includeInside));

  async function submit() {
    await choose(checked);
    close(true);
  }
</script>

<Dialog title={t.insideFor(member.name)} {close}>
  <Form {submit} cancel={close}><InsideSwitch {albumId} bind:checked /></Form>
</Dialog>
