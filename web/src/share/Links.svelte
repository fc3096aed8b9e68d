<script lang="ts">
  import { Link2, Link2Off, Settings2 } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { albums } from '../albums/albums.svelte';
  import { listLinks, revokeLink, type Link } from '../api/client';
  import { Explained } from '../api/explain';
  import { joinFacts } from '../i18n/format';
  import { t as reactions } from '../reactions/messages';
  import CopyField from '../security/CopyField.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Menu from '../ui/Menu.svelte';
  import { t } from './messages';
  import { addressOf } from './selection';
  import { factsOf, hasExpired } from './summary';

  let { albumId }: { albumId: string } = $props();

  let links = $state.raw<Link[]>([]);

  async function load() {
    void session.revision;
    links = (await listLinks(albumId)).items;
    return links;
  }

  const create = () => openDialog(import('./LinkDialog.svelte'), { albumId });
  const edit = (link: Link) =>
    openDialog(import('./LinkDialog.svelte'), {
      albumId,
      current: () => links.find(({ id }) => id === link.id) ?? link,
    });

  /** It reads only once: a guest who keeps uploading must not be able to put the end of the link off. */
  async function revoke(linkId: string) {
    const all = await load();
    const link = all.find(({ id }) => id === linkId);
    if (!link) throw new Explained(t.revokedAlready);
    const others = all.filter((other) => other !== link && !hasExpired(other)).length;
    await confirm({
      title: t.revokeTitle(link.label),
      text: t.revokeText,
      list: [
        link.uploadsUnderWay > 0 && t.uploadsEnd,
        link.uploadedBytes > 0 && t.uploadsStay,
        link.allowReactions && reactions.visitorsStay,
        others > 0 && t.othersStay(others),
      ],
      action: t.revoke,
      danger: true,
      run: () => change(revokeLink(albumId, linkId)),
    });
  }

  const holdsAlbums = $derived(albums.childrenOf(albumId).length > 0);
</script>

<section class="stack" aria-label={t.linksTitle}>
  <div class="row">
    <div class="grow">
      <h3>{t.linksTitle}</h3>
      <p class="small muted">{t.linksText}</p>
    </div>
    <Button icon={Link2} onclick={create}>{t.newLink}</Button>
  </div>
  <Loaded {load}>
    {#snippet children(items)}
      {#if items.length}
        <ul class="stack">
          {#each items as link (link.id)}
            <li>
              <CopyField label={link.label || t.link} value={addressOf(link)}>
                <Menu
                  label={t.optionsFor(link.label || t.link)}
                  actions={[
                    { label: t.editLink, icon: Settings2, run: () => edit(link) },
                    { label: t.revoke, icon: Link2Off, danger: true, run: () => revoke(link.id) },
                  ]}
                />
              </CopyField>
              <p class="small muted">
                {joinFacts([link.includeInside ? t.withInside : holdsAlbums && t.withoutInside, factsOf(link)])}
              </p>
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
