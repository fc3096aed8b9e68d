<!-- Something that needs the user, above a page. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  let { icon, text, children }: { icon: IconNode; text: string; children: Snippet } = $props();
</script>

<div class="row banner" role="status">
  <Icon {icon} size={22} />
  <p>{text}</p>
  <div class="row tools">{@render children()}</div>
</div>

<style>
  .banner {
    flex-wrap: wrap;
    gap: 8px 14px;
    padding: 12px var(--gutter);
    background: var(--accent-soft);
  }
  p {
    flex: 1 1 180px;
    min-width: 0;
  }
  .tools {
    margin-left: auto;
  }
</style>
