<!-- A labelled input. For a select or a textarea, pass a child snippet, which gets the control's attributes. -->
<script lang="ts" generics="Value extends string | number | null | undefined">
  import type { Snippet } from 'svelte';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import PasswordInput from './PasswordInput.svelte';

  interface Props extends Omit<HTMLInputAttributes, 'children' | 'value'> {
    label: string;
    hint?: string;
    value?: Value;
    control?: Snippet<[{ id: string; 'aria-describedby'?: string }]>;
  }
  let { label, hint, value = $bindable(), control, ...rest }: Props = $props();

  const id = $props.id();
  const attributes = $derived({ id, 'aria-describedby': hint && `${id}-hint` });
</script>

<div>
  <label class="small" for={id}>{label}</label>
  {#if control}
    {@render control(attributes)}
  {:else if rest.type === 'password'}
    <PasswordInput {...attributes} {...rest} bind:value />
  {:else}
    <input {...attributes} {...rest} bind:value />
  {/if}
  {#if hint}<p id="{id}-hint" class="small muted">{hint}</p>{/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 6px;
  }
  label {
    font-weight: 550;
  }
</style>
