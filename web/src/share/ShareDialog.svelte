<!-- An album's people and, for its owner, its links. -->
<script lang="ts">
  import { FolderTree } from 'lucide';
  import { albums } from '../albums/albums.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import Links from './Links.svelte';
  import { t } from './messages';
  import People from './People.svelte';

  let { albumId, close }: { albumId: string } & Closable = $props();

  // The album can change hands, or be taken away, while this is open.
  const album = $derived(albums.byId.get(albumId));
  const owned = $derived(album?.role === 'owner');
  const outer = $derived(album && albums.parentOf(album));

  $effect(() => {
    if (!album) close();
  });
</script>

{#if album}
  <Dialog title={owned ? t.shareTitle(album.title) : t.membersTitle(album.title)} {close} wide={owned}>
    {#if owned && outer}
      <div class="row small scope">
        <Icon icon={FolderTree} />
        <p class="grow">
          {album.above ? t.sharedAbove(album.above.members, album.above.links) : t.outerNotShared(outer.title)}
        </p>
      </div>
    {/if}
    {#if owned}<Links {albumId} />{/if}
    <People {album} />
  </Dialog>
{/if}

<style>
  .scope {
    gap: 12px;
    padding: 10px 14px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
