<!-- Where Android's share sheet leads. It asks first, because any site can post files to the same address. -->
<script lang="ts">
  import { Images, TriangleAlert } from 'lucide';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { libraryTarget } from '../upload/target';
  import { uploads } from '../upload/uploads.svelte';
  import { t } from './messages';
  import { forgetSharedFiles, sharedFiles } from './shared';

  const namesShown = 5;

  function namesOf(files: File[]): string {
    const names = files.slice(0, namesShown).map(({ name }) => name);
    return names.join(', ') + (files.length > namesShown ? ', …' : '');
  }

  async function leave(toUpload: File[]) {
    if (toUpload.length > 0) await uploads.start(toUpload, libraryTarget());
    await forgetSharedFiles(); // files that were read from it stay readable
    router.go('/', { replace: true });
  }
</script>

<Page title={t.sharedTitle}>
  <Loaded load={sharedFiles}>
    {#snippet children(files)}
      {#if router.query.has('failed')}
        <Notice icon={TriangleAlert} title={t.notReceived} text={t.notReceivedText} />
      {:else if files.length > 0}
        <Notice icon={Images} title={t.sharedCount(files.length)} text={namesOf(files)}>
          <Button kind="quiet" onclick={() => leave([])}>{t.discard}</Button>
          <Button kind="primary" onclick={() => leave(files)}>{t.upload}</Button>
        </Notice>
      {:else}
        <Notice icon={Images} title={t.nothingShared} text={t.nothingSharedText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>
