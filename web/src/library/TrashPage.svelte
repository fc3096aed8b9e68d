<script lang="ts">
  import { Trash2, Undo2 } from 'lucide';
  import type { MediumSummary } from '../api/client';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { listSource } from '../timeline/source';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import { deleteForGood } from './destroy';
  import { t } from './messages';
  import MyGallery from './MyGallery.svelte';
  import { not, putInto, trashed } from './undoable';

  let count = $state<number>();

  const actions = (media: MediumSummary[]): Actions => [
    {
      label: t.restore,
      icon: Undo2,
      removes: true,
      pinned: true,
      run: () => putInto(not(trashed), media, t.restored),
    },
    {
      label: t.deleteForGood,
      icon: Trash2,
      key: 'Delete',
      pinned: true,
      run: () => deleteForGood(media),
    },
  ];
</script>

<Page title={shell.trash}>
  {#snippet tools()}
    {#if count}
      <Button onclick={() => deleteForGood()}>{t.emptyTrash}</Button>
    {/if}
  {/snippet}
  {#if count}<p class="small muted">{t.trashText}</p>{/if}
  <MyGallery source={listSource({ shelf: 'trash' })} {actions} editable={undefined} bind:count>
    {#snippet empty()}<Notice icon={Trash2} title={t.noTrash} text={t.trashText} />{/snippet}
  </MyGallery>
</Page>
