<!-- Whether other people's photos of an album are in the user's own timeline. -->
<script lang="ts">
  import { change } from '../account/session.svelte';
  import { showAlbum, type Album } from '../api/client';
  import { t } from '../partners/messages';
  import Switch from '../ui/Switch.svelte';
  import { toastFailure } from '../ui/toasts.svelte';

  let { album }: { album: Album } = $props();

  const stored = $derived(!!album.inTimeline);
  let shown = $derived(stored);
  // One at a time, so that the last tap is the one that counts.
  let sending: Promise<unknown> = Promise.resolve();

  function choose(wanted: boolean) {
    const albumId = album.id;
    shown = wanted;
    sending = sending
      .then(() => change(showAlbum(albumId, { shown: wanted })))
      .catch((error: unknown) => {
        shown = stored;
        toastFailure(error);
      });
  }
</script>

<div>
  <Switch
    label={t.showInTimeline}
    hint={album.role === 'owner' ? t.showContributionsHint : t.showInTimelineHint}
    bind:checked={() => shown, choose}
  />
</div>

<style>
  div {
    max-width: 420px;
  }
</style>
