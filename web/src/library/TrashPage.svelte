<script lang="ts">
  import { Trash2, Undo2 } from 'lucide';
  import { change } from '../account/session.svelte';
  import { deleteMedia, emptyTrash, restoreMedia, trashMedia, type MediumSummary } from '../api/client';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { listSource } from '../timeline/source';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import { confirm } from '../ui/dialogs.svelte';
  import Notice from '../ui/Notice.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { apply, applyWithUndo } from './actions';
  import { t } from './messages';
  import MyGallery from './MyGallery.svelte';

  let count = $state<number>();

  const isSure = (doomed: number) =>
    confirm({ title: t.deleteTitle(doomed), text: t.deleteText, action: t.deleteForGood, danger: true });

  const actions = (media: MediumSummary[]): Actions => [
    {
      label: t.restore,
      icon: Undo2,
      removes: true,
      pinned: true,
      run: () => applyWithUndo(media, restoreMedia, t.restored(media.length), trashMedia),
    },
    {
      label: t.deleteForGood,
      icon: Trash2,
      key: 'Delete',
      pinned: true,
      run: async () => (await isSure(media.length)) && apply(media, deleteMedia),
    },
  ];
</script>

<Page title={shell.trash}>
  {#snippet tools()}
    {#if count}
      <Button onclick={() => attempt(async () => (await isSure(count ?? 0)) && change(emptyTrash()))}>
        {t.emptyTrash}
      </Button>
    {/if}
  {/snippet}
  {#if count}<p class="small muted">{t.trashText}</p>{/if}
  <MyGallery source={listSource({ shelf: 'trash' })} {actions} editable={undefined} bind:count>
    {#snippet empty()}<Notice icon={Trash2} title={t.noTrash} text={t.trashText} />{/snippet}
  </MyGallery>
</Page>
