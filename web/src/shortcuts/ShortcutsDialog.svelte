<script lang="ts">
  import { t as library } from '../library/messages';
  import { t as shell } from '../shell/messages';
  import { t as timeline } from '../timeline/messages';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { t as ui } from '../ui/messages';
  import { t } from './messages';

  let { close }: Closable = $props();

  const shortcuts = $derived({
    '← ↑ ↓ →': t.move,
    Enter: t.open,
    Space: t.selectOrPause,
    'Shift Space': t.selectRange,
    'Ctrl A': timeline.selectAll,
    'Shift ← →': t.seek,
    Esc: ui.close,
    '/': shell.search,
    '+ − 0': t.zoom,
    I: t.info,
    S: t.slideshow,
    F: library.favourite,
    A: library.addToAlbum,
    D: library.download,
    R: library.rotate,
    C: library.crop,
    T: library.editTags,
    E: library.archive,
    Del: library.trash,
    Z: ui.undo,
  });
</script>

<Dialog title={t.title} {close} wide>
  <dl class="small">
    {#each Object.entries(shortcuts) as [keys, label] (keys)}
      <div class="row">
        <dt class="grow">{label}</dt>
        <dd>
          {#each keys.split(' ') as key (key)}<kbd>{key}</kbd>{/each}
        </dd>
      </div>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    columns: 220px;
    column-gap: 36px;
  }
  div {
    min-height: 36px;
    break-inside: avoid;
  }
  kbd {
    display: inline-block;
    min-width: 25px;
    margin-left: 4px;
    padding: 2px 6px;
    border-radius: 6px;
    background: var(--sunken);
    box-shadow: 0 1px var(--outline);
    font: inherit;
    text-align: center;
  }
</style>
