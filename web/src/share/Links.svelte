<script lang="ts">
  import { Link2, Link2Off, Settings2 } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { listLinks, revokeLink, type Link } from '../api/client';
  import { formatBytes, formatInstant } from '../i18n/format';
  import CopyField from '../security/CopyField.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Menu from '../ui/Menu.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';

  let { albumId }: { albumId: string } = $props();

  function load() {
    void session.revision;
    return listLinks(albumId);
  }

  const edit = (link?: Link) => openDialog(import('./LinkDialog.svelte'), { albumId, link });

  async function revoke({ id }: Link) {
    if (await confirm({ title: t.revokeTitle, text: t.revokeText, action: t.revoke, danger: true }))
      await change(revokeLink(albumId, id));
  }

  const facts = (link: Link) =>
    [
      link.expiresAt && (Date.parse(link.expiresAt) < Date.now() ? t.expired : t.until(formatInstant(link.expiresAt))),
      link.hasPassword && t.password,
      !link.allowDownloads && t.noDownloads,
      link.showPositions ? t.positionsShown : t.positionsHidden,
      link.uploadCapBytes && t.uploaded(formatBytes(link.uploadedBytes), formatBytes(link.uploadCapBytes)),
    ]
      .filter(Boolean)
      .join(' · ');
</script>

<section class="stack" aria-label={t.linksTitle}>
  <div class="row">
    <div class="grow">
      <h3>{t.linksTitle}</h3>
      <p class="small muted">{t.linksText}</p>
    </div>
    <Button icon={Link2} onclick={() => attempt(() => edit())}>{t.newLink}</Button>
  </div>
  <Loaded {load}>
    {#snippet children({ items })}
      {#if items.length}
        <ul class="stack">
          {#each items as link (link.id)}
            <li>
              <CopyField label={link.label || t.link} value={new URL(link.url, location.origin).href}>
                <Menu
                  label={t.optionsFor(link.label || t.link)}
                  actions={[
                    { label: t.editLink, icon: Settings2, run: () => edit(link) },
                    { label: t.revoke, icon: Link2Off, danger: true, run: () => revoke(link) },
                  ]}
                />
              </CopyField>
              <p class="small muted">{facts(link)}</p>
            </li>
          {/each}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  section,
  ul {
    gap: 12px;
  }
  li p {
    margin-top: 4px;
  }
</style>
