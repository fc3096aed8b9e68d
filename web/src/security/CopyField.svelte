<script lang="ts">
  import { Check, Copy } from 'lucide';
  import type { Snippet } from 'svelte';
  import Button from '../ui/Button.svelte';
  import Field from '../ui/Field.svelte';
  import { t } from './messages';

  interface Props {
    label: string;
    value: string;
    /** More controls, after the button. */
    children?: Snippet;
  }
  let { label, value, children }: Props = $props();

  let input = $state<HTMLInputElement>();
  let copied = $state(false);
  const onlyHere = $derived(/^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/.test(value));

  // navigator.clipboard is missing on a plain-HTTP home network.
  function copy() {
    input?.select();
    copied = document.execCommand('copy');
  }
</script>

<Field {label} hint={onlyHere ? t.onlyHere : undefined}>
  {#snippet control(attributes)}
    <div class="row">
      <input {...attributes} bind:this={input} readonly {value} onfocus={() => input?.select()} />
      <Button icon={copied ? Check : Copy} onclick={copy}>{copied ? t.copied : t.copy}</Button>
      {@render children?.()}
    </div>
  {/snippet}
</Field>
