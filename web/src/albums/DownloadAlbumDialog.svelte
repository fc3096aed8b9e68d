<!-- Downloads an album that holds other albums. -->
<script lang="ts">
  import type { Album } from '../api/client';
  import { saveArchive } from '../library/archive';
  import { t as library } from '../library/messages';
  import { insideOf } from '../share/inside';
  import InsideList from '../share/InsideList.svelte';
  import { t as share } from '../share/messages';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import Switch from '../ui/Switch.svelte';
  import { t } from './messages';

  let { album, close }: { album: Album } & Closable = $props();

  let includeInside = $state(true);
  const inside = $derived(insideOf(album.id));

  async function submit() {
    if ((await saveArchive({ albumId: album.id, includeInside })) !== false) close(true);
  }
</script>

<Dialog title={t.downloadAlbum} {close}>
  <Form {submit} action={library.download} cancel={close}>
    {#if album.count}
      <Switch
        label={share.includeInside}
        hint={share.insideHolds(inside.albums.length, inside.count)}
        bind:checked={includeInside}
      />
    {/if}
    {#if includeInside}<InsideList albumId={album.id} />{/if}
    <p class="small muted">{t.zipHolds(album.count + (includeInside ? inside.count : 0), includeInside)}</p>
  </Form>
</Dialog>
