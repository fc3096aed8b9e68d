<!-- All the ways into a user's photos on one page, for looking over after a restore. -->
<script lang="ts">
  import { Check, Users } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { albums } from '../albums/albums.svelte';
  import { finishReview, listTokens } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import PartnerSections from '../partners/PartnerSections.svelte';
  import PhonesSection from '../phones/PhonesSection.svelte';
  import Item from '../security/Item.svelte';
  import TokensSection from '../security/TokensSection.svelte';
  import { sharingOf } from '../share/summary';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Pending from '../ui/Pending.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';

  const shared = $derived(albums.all?.filter((album) => sharingOf(album)));

  $effect(() => albums.keepFresh());

  const showPeople = (albumId: string) => openDialog(import('../share/ShareDialog.svelte'), { albumId });

  async function finish() {
    await change(finishReview());
    router.go('/');
  }
</script>

<Page title={t.title}>
  {#if session.user.restoredAt}
    <p class="intro">{t.explanation(formatInstant(session.user.restoredAt, 'shortDay'))} {t.signIn} {t.phones}</p>
  {/if}
  <Section title={t.albums} text={t.albumsText}>
    {#if shared}
      {#each shared as album (album.id)}
        <Item icon={Users} title={album.title} facts={[sharingOf(album)]}>
          <Button kind="quiet" href="/albums/{album.id}" aria-label={t.openNamed(album.title)}>{t.open}</Button>
          <Button aria-label={t.whoNamed(album.title)} onclick={() => showPeople(album.id)}>{t.who}</Button>
        </Item>
      {:else}
        <p class="muted">{t.noAlbums}</p>
      {/each}
    {:else}
      <Pending error={albums.failure} retry={() => albums.reload()} />
    {/if}
  </Section>
  <PartnerSections />
  <PhonesSection />
  <Loaded load={() => listTokens()} live>
    {#snippet children({ items }, reload)}<TokensSection tokens={items} {reload} />{/snippet}
  </Loaded>
  {#if session.user.restoredAt}
    <Button kind="primary" icon={Check} onclick={finish}>{t.done}</Button>
  {/if}
</Page>

<style>
  .intro {
    max-width: 70ch;
  }
</style>
