<!-- The input of a password's Field, with a button that shows what was typed. -->
<script lang="ts">
  import { Eye, EyeOff } from 'lucide';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { on } from 'svelte/events';
  import Icon from './Icon.svelte';
  import { t } from './messages';

  let { value = $bindable(), ...rest }: HTMLInputAttributes = $props();
  let shown = $state(false);

  // Password managers save only what is hidden, and it shouldn't stay on the screen.
  const hideWhenSent = ({ form }: HTMLInputElement) => (form ? on(form, 'submit', () => (shown = false)) : undefined);
</script>

<div>
  <!-- Keyboards would otherwise correct and learn a password that is shown. -->
  <input
    {...rest}
    type={shown ? 'text' : 'password'}
    autocapitalize="off"
    autocorrect="off"
    spellcheck="false"
    bind:value
    {@attach hideWhenSent}
  />
  <!-- The focus stays in the input, and with it a phone's keyboard. -->
  <button
    type="button"
    class="muted"
    aria-controls={rest.id}
    aria-pressed={shown}
    onmousedown={(event) => event.preventDefault()}
    onclick={() => (shown = !shown)}
  >
    <Icon icon={shown ? EyeOff : Eye} size={19} /><span class="unseen">{t.showPassword}</span>
  </button>
</div>

<style>
  div {
    position: relative;
  }
  input {
    padding-right: 46px;
  }
  input::-ms-reveal {
    display: none;
  }
  button {
    position: absolute;
    inset: 0 0 0 auto;
    display: grid;
    place-items: center;
    width: 44px;
    border-radius: var(--radius);
  }
</style>
