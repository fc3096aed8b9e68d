<!-- The address of an album that the user doesn't have. They may be invited to it. -->
<script lang="ts">
  import { MailOpen } from 'lucide';
  import { session } from '../account/session.svelte';
  import { albums } from '../albums/albums.svelte';
  import { listAlbumInvitations, type AlbumInvitation } from '../api/client';
  import MissingPage from '../shell/MissingPage.svelte';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { accept, decline } from './membership';
  import { t } from './messages';

  let { albumId }: { albumId: string } = $props();

  async function load() {
    void session.revision;
    const wanted = albumId;
    const invitation = (await listAlbumInvitations()).items.find((open) => open.albumId === wanted);
    // If it was accepted just now, the album takes this page's place before it can be called missing.
    if (!invitation) await albums.reload();
    return invitation;
  }

  const offer = ({ ownerName, ownerEmail, role }: AlbumInvitation) =>
    `${t.invitedBy(ownerName, ownerEmail)} · ${t.offers[role]}`;

  async function refuse() {
    await decline(albumId);
    router.go('/albums', { replace: true });
  }
</script>

<Loaded {load}>
  {#snippet children(invitation)}
    {#if invitation}
      <Page title={invitation.title}>
        <Notice icon={MailOpen} title={t.youAreInvited} text={offer(invitation)}>
          <Button kind="quiet" onclick={refuse}>{t.decline}</Button>
          <Button kind="primary" onclick={() => accept(albumId)}>{t.accept}</Button>
        </Notice>
      </Page>
    {:else}
      <MissingPage />
    {/if}
  {/snippet}
</Loaded>
