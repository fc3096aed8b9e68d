<!-- A switch that saves itself at once, and goes back if that fails. -->
<script lang="ts">
  import Switch from './Switch.svelte';
  import { toastFailure } from './toasts.svelte';

  interface Props {
    label: string;
    hint?: string;
    stored: boolean;
    save: (checked: boolean) => Promise<unknown>;
  }
  let { label, hint, stored, save }: Props = $props();

  const known = $derived(stored);
  let checked = $derived(known);
  // One at a time, so that the last tap is the one that counts.
  let sending: Promise<unknown> = Promise.resolve();

  function choose(wanted: boolean) {
    checked = wanted;
    sending = sending
      .then(() => save(wanted))
      .catch((error: unknown) => {
        checked = known;
        toastFailure(error);
      });
  }
</script>

<Switch {label} {hint} bind:checked={() => checked, choose} />
