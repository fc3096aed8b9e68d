<script lang="ts">
  import { MailOpen } from 'lucide';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import { invitations } from './invitations.svelte';
  import { accept, decline } from './membership';
  import { t } from './messages';

  async function open(albumId: string) {
    await accept(albumId);
    router.go(`/albums/${albumId}`);
  }
</script>

{#if invitations.open.length}
  <ul class="stack" aria-label={t.invitations}>
    {#each invitations.open as { albumId, title, ownerName, ownerEmail, role } (albumId)}
      <li class="row">
        <span class="mark"><Icon icon={MailOpen} size={24} /></span>
        <div class="words">
          <h2>{title}</h2>
          <p class="small">{t.invitedBy(ownerName, ownerEmail)} · {t.offers[role]}</p>
        </div>
        <div class="row answers">
          <Button kind="quiet" onclick={() => decline(albumId)}>{t.decline}</Button>
          <Button kind="primary" onclick={() => open(albumId)}>{t.accept}</Button>
        </div>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    gap: 8px;
    max-width: 760px;
    margin-bottom: 20px;
  }
  li {
    flex-wrap: wrap;
    gap: 8px 14px;
    padding: 14px 16px;
    border-radius: 16px;
    background: var(--accent-soft);
  }
  h2 {
    font-size: 1rem;
  }
  .mark {
    color: var(--accent);
  }
  .words {
    flex: 1 1 220px;
    min-width: 0;
  }
  .answers {
    margin-left: auto;
  }
</style>
