<!-- The uploads that were left unfinished, by album, to choose again or to discard. -->
<script lang="ts">
  import { albums } from '../albums/albums.svelte';
  import { audienceOf } from '../albums/audience';
  import { whenChanged } from '../api/feed.svelte';
  import { formatBytes } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';
  import { libraryTarget } from './target';
  import type { Leftover, Unfinished } from './unfinished.svelte';
  import { pickFiles } from './uploads.svelte';

  let { unfinished, discarded }: { unfinished: Unfinished; discarded: () => void } = $props();

  const namesShown = 12;

  const albumIds = $derived([...new Set(unfinished.files.map(({ album }) => album?.id))]);
  const anyAlbum = $derived(albumIds.some(Boolean));

  $effect(() => (anyAlbum ? albums.keepFresh() : undefined));
  whenChanged(() => unfinished.follow());

  async function discard(files: Leftover[]) {
    await unfinished.discard(files);
    discarded();
  }
</script>

{#each albumIds as albumId (albumId)}
  {const files = $derived(unfinished.files.filter(({ album }) => album?.id === albumId))}
  {const album = $derived(files[0]?.album)}
  {const current = $derived(albums.byId.get(albumId ?? ''))}
  {const target = $derived(unfinished.target?.guest ? unfinished.target : libraryTarget(album))}
  {const names = $derived(
    files
      .map(({ name }) => name)
      .sort()
      .slice(0, namesShown),
  )}
  {const heldBytes = $derived(files.reduce((sum, { size, uploadId }) => sum + (uploadId ? size : 0), 0))}
  {const title = $derived(t.unfinishedFor(files.length, target.title))}
  <div class="stack small" role="group" aria-label={title}>
    <div>
      <div class="row">
        <h3 class="grow">{title}</h3>
        <Button class="discard" kind="quiet" onclick={() => discard(files)}>{t.discard}</Button>
      </div>
      {#if current}<p>{audienceOf(current)}</p>{/if}
      <p class="muted">{t.names(names, files.length)}</p>
      {#if heldBytes}<p class="muted">{t.holding(formatBytes(heldBytes))}</p>{/if}
    </div>
    <div class="row">
      <Button kind="primary" onclick={() => pickFiles({ target })}>{t.chooseAgain}</Button>
      <Button onclick={() => pickFiles({ target, folder: true })}>{t.chooseFolder}</Button>
    </div>
  </div>
{/each}
<p class="small muted advice">{t.unfinishedText}</p>

<style>
  .stack {
    gap: 10px;
    padding: 12px 18px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  h3 {
    font-size: inherit;
  }
  .row {
    gap: 8px;
    > :global(.discard) {
      margin: -6px -12px -6px 0;
      padding: 0 12px;
    }
  }
  .advice {
    padding: 0 18px 16px;
  }
</style>
