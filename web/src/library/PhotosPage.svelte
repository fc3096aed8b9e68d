<script lang="ts">
  import { Image } from 'lucide';
  import HouseholdGallery from '../household/HouseholdGallery.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { listSource } from '../timeline/source';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import UploadButton from '../upload/UploadButton.svelte';
  import { pickFiles } from '../upload/uploads.svelte';
  import { t } from './messages';
  import OnThisDayLink from './OnThisDayLink.svelte';

  let count = $state<number>();
</script>

<Page title={shell.photos}>
  {#snippet tools()}
    {#if count}<OnThisDayLink />{/if}
    <WhoseSwitch />
    <UploadButton />
  {/snippet}
  <HouseholdGallery sourceOf={(whose) => listSource({ shelf: 'library', ...whose })} bind:count>
    {#snippet empty()}
      <Notice icon={Image} title={t.noPhotos} text={t.noPhotosText}>
        <Button kind="primary" onclick={() => pickFiles()}>{t.chooseFiles}</Button>
        <Button onclick={() => pickFiles({ folder: true })}>{t.chooseFolder}</Button>
      </Notice>
    {/snippet}
  </HouseholdGallery>
</Page>
