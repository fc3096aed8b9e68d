<!-- One line of a card: a name, a few facts about it, and what can be done. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import { joinFacts } from '../i18n/format';
  import Icon from '../ui/Icon.svelte';

  interface Props {
    icon: IconNode;
    title: string;
    facts?: (string | false | undefined)[];
    alarming?: boolean;
    children?: Snippet;
  }
  let { icon, title, facts = [], alarming = false, children }: Props = $props();
</script>

<div class="row item">
  <span class={alarming ? 'alarming' : 'muted'}><Icon {icon} size={22} /></span>
  <div class="text">
    <p>{title}</p>
    <p class="small muted">{joinFacts(facts)}</p>
  </div>
  {#if children}<div class="row tools">{@render children()}</div>{/if}
</div>

<style>
  .item {
    flex-wrap: wrap;
    gap: 8px 14px;
  }
  .alarming {
    color: var(--danger);
  }
  .text {
    flex: 1 1 160px;
    min-width: 0;
  }
  .tools {
    margin-left: auto;
  }
</style>
