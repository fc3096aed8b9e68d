<script lang="ts">
  import { Mail, UserPlus } from 'lucide';
  import { listInvitations, withdrawInvitation } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import { showSecret } from '../security/secrets';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';

  async function invite(reload: () => void) {
    const token = await openDialog(import('./InviteDialog.svelte'), {});
    if (!token) return;
    reload();
    const secret = `${location.origin}/invite#${token}`;
    await showSecret({
      title: t.invitation,
      text: t.invitationText,
      label: t.link,
      secret,
    });
  }
</script>

<Section title={t.invitations} text={t.invitationsText}>
  <Loaded load={listInvitations} gauge>
    {#snippet children({ items }, reload)}
      {#each items as { id, note, expiresAt } (id)}
        <Item icon={Mail} title={note || t.invitation} facts={[t.expires(formatInstant(expiresAt))]}>
          <Button kind="quiet" onclick={() => withdrawInvitation(id).finally(reload)}>{t.withdraw}</Button>
        </Item>
      {:else}
        <p class="muted">{t.noInvitations}</p>
      {/each}
      <div>
        <Button kind="primary" icon={UserPlus} onclick={() => invite(reload)}>{t.invite}</Button>
      </div>
    {/snippet}
  </Loaded>
</Section>
