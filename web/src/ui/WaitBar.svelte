<!-- Runs along the top of the window while something that the user asked for is on its way. -->
<script lang="ts">
  import { waits } from './waiting.svelte';
</script>

{#if waits.count}<div class="wait-bar"></div>{/if}

<style>
  div {
    position: fixed;
    inset: 0 0 auto;
    z-index: 70;
    height: 3px;
    background: var(--accent);
    transform-origin: left;
    pointer-events: none;
    animation: grow 12s cubic-bezier(0, 0.8, 0.2, 1);
  }
  @keyframes grow {
    from {
      scale: 0 1;
    }
  }
</style>
