<script lang="ts">
  import { X, type IconNode } from 'lucide';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from '../ui/Icon.svelte';

  interface Props extends HTMLButtonAttributes {
    icon: IconNode;
    label: string;
    on?: boolean;
    /** It narrows the search, and a click takes it away. */
    removable?: boolean;
  }
  let { icon, label, removable = false, on = removable, ...attributes }: Props = $props();
</script>

<button class={['row', { on }]} {...attributes}>
  <Icon {icon} size={16} /><span class="clip">{label}</span>{#if removable}<Icon icon={X} size={14} />{/if}
</button>

<style>
  button {
    flex: none;
    gap: 6px;
    max-width: 80vw;
    height: 34px;
    padding: 0 13px 0 11px;
    border: 1px solid var(--outline);
    border-radius: 17px;
    font-size: 0.88rem;
    font-weight: 520;
  }
  .on {
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }
  @media (hover: hover) {
    button:not(.on):hover {
      background: var(--hover);
    }
  }
</style>
