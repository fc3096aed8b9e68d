<!-- Says what a phone's picker does to photos, and how to get round it. -->
<script lang="ts">
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Switch from '../ui/Switch.svelte';
  import { warnedKey } from './keys';
  import { t } from './messages';

  let { system, choose, close }: { system: 'ios' | 'android'; choose: () => void } & Closable = $props();

  let heardEnough = $state(false);
  const words = $derived(t.originals[system]);

  // Browsers open the picker only from within a tap.
  function goOn() {
    if (heardEnough) localStorage.setItem(warnedKey, 'yes');
    choose();
    close(true);
  }
</script>

<Dialog title={words.title} {close}>
  <p>{words.fault}</p>
  <p>{words.remedy}</p>
  <Switch label={t.originals.enough} bind:checked={heardEnough} />
  <Button kind="primary" onclick={goOn}>{t.originals.goOn}</Button>
</Dialog>
