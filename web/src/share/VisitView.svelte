<script lang="ts">
  import { Download, Images, Languages, Upload } from 'lucide';
  import type { LinkedAlbum, MediumSummary } from '../api/client';
  import { signingRound } from '../api/clock.svelte';
  import { languages, otherLanguage, setLanguage } from '../i18n/catalogue.svelte';
  import { formatBytes, formatInstant, joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import Page from '../shell/Page.svelte';
  import Gallery from '../timeline/Gallery.svelte';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import Notice from '../ui/Notice.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import UploadButton from '../upload/UploadButton.svelte';
  import { acceptUploads, pickFiles } from '../upload/uploads.svelte';
  import { download, downloadChosen } from './download';
  import { t } from './messages';
  import type { Visit } from './visit.svelte';

  let { visit, album }: { visit: Visit; album: LinkedAlbum } = $props();

  const facts = $derived([
    library.items(album.count),
    album.allowUploads && (album.uploadBytesLeft ? t.roomLeft(formatBytes(album.uploadBytesLeft)) : t.noRoom),
    album.expiresAt && t.until(formatInstant(album.expiresAt)),
  ]);
  const bar = $derived<Actions>([
    album.allowDownloads &&
      album.count > 0 && {
        label: t.downloadAll,
        icon: Download,
        pinned: true,
        run: () => download(visit),
      },
    { label: languages[otherLanguage()], icon: Languages, run: () => setLanguage(otherLanguage()) },
  ]);

  const chosen = (media: MediumSummary[]) => downloadChosen(visit, media);
  const actions = (media: MediumSummary[], where: 'selection' | 'viewer'): Actions => [
    where === 'selection' && {
      label: library.download,
      icon: Download,
      key: 'd',
      pinned: true,
      run: () => chosen(media),
    },
  ];

  acceptUploads(() => (album.allowUploads ? { ...visit.target, title: album.title } : undefined));
</script>

<main tabindex="-1">
  <Page title={album.title}>
    {#snippet tools()}
      {#if album.allowUploads}<span class="wide-only"><UploadButton /></span>{/if}
      <Toolbar actions={bar} />
    {/snippet}

    <div class="stack about">
      {#if album.description}<p class="description">{album.description}</p>{/if}
      <p class="small muted">{joinFacts(facts)}</p>
      {#if album.allowUploads}<p class="small muted">{t.guestPositions}</p>{/if}
      <!-- A guest on a phone has never seen the app, and wouldn't find a bare icon. -->
      {#if album.allowUploads && album.count}
        <Button class="narrow-only" kind="primary" icon={Upload} onclick={() => pickFiles()}>{t.addYours}</Button>
      {/if}
    </div>

    {#key album.sort}
      <Gallery
        source={visit.source}
        name={album.sort}
        revision={[album.count, album.allowDownloads, album.showPositions, visit.arrivals, signingRound()].join()}
        actions={album.allowDownloads ? actions : undefined}
        download={album.allowDownloads ? chosen : undefined}
      >
        {#snippet empty()}
          <Notice icon={Images} title={t.empty} text={album.allowUploads ? t.emptyText : undefined}>
            {#if album.allowUploads}
              <Button kind="primary" onclick={() => pickFiles()}>{t.addYours}</Button>
            {/if}
          </Notice>
        {/snippet}
      </Gallery>
    {/key}
  </Page>
</main>

<style>
  .about {
    gap: 10px;
  }
  .description {
    max-width: 68ch;
    white-space: pre-wrap;
  }
</style>
