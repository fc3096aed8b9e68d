<!-- Whether other people's photos of an album are in the user's own timeline. -->
<script lang="ts">
  import { change } from '../account/session.svelte';
  import { showAlbum, type Album } from '../api/client';
  import { t } from '../partners/messages';
  import SavedSwitch from '../ui/SavedSwitch.svelte';
  import { albums } from './albums.svelte';

  let { album }: { album: Album } = $props();

  const hint = $derived(album.role === 'owner' ? t.showContributionsHint : t.showInTimelineHint);
</script>

<div>
  <SavedSwitch
    label={t.showInTimeline}
    hint={albums.childrenOf(album.id).length ? `${hint} ${t.insideHaveOwnSwitch}` : hint}
    stored={!!album.inTimeline}
    save={(shown) => change(showAlbum(album.id, { shown }))}
  />
</div>

<style>
  div {
    max-width: 420px;
  }
</style>
