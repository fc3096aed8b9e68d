<!-- Whether a link or a membership includes the albums inside, and what that means. -->
<script lang="ts">
  import Switch from '../ui/Switch.svelte';
  import { insideOf } from './inside';
  import InsideList from './InsideList.svelte';
  import { t } from './messages';

  let { albumId, checked = $bindable() }: { albumId: string; checked: boolean } = $props();

  const inside = $derived(insideOf(albumId));
  // It doesn't vanish under the finger that turns it off.
  const wasOn = checked;
</script>

{#if inside.albums.length || wasOn}
  <div class="stack">
    <Switch label={t.includeInside} hint={t.insideHolds(inside.albums.length, inside.count)} bind:checked />
    {#if checked}
      {#if inside.albums.length}<InsideList {albumId} />{/if}
      <p class="small muted">{t.insideMeans} {inside.withMembers.length ? t.insideMembers : ''}</p>
    {/if}
  </div>
{/if}

<style>
  div {
    gap: 8px;
  }
</style>
