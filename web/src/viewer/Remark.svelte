<!-- A few words over the middle of a slide. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<p class="remark small" role="status">{@render children()}</p>

<style>
  p {
    position: absolute;
    top: 50%;
    left: 50%;
    z-index: 1;
    width: max-content;
    max-width: 80vw;
    padding: 10px 18px;
    border-radius: 20px;
    background: #000c;
    text-align: center;
    translate: -50% -50%;
  }
</style>
