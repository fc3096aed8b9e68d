<script lang="ts">
  import { router } from '../../shell/router.svelte';
  import Pending from '../../ui/Pending.svelte';
  import { albums } from '../albums.svelte';
  import Arranger from './Arranger.svelte';

  let { albumId }: { albumId: string } = $props();

  const album = $derived(albums.byId.get(albumId));

  $effect(() => albums.keepFresh());

  $effect(() => {
    if (albums.all && album?.role !== 'owner') router.go(`/albums/${albumId}`, { replace: true });
  });
</script>

{#if album?.role === 'owner'}
  <Arranger {album} />
{:else}
  <Pending error={albums.failure} retry={() => albums.reload()} />
{/if}
