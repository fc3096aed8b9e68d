<!-- The links that the user has made to photos and selections. -->
<script lang="ts">
  import { Link2, Link2Off, Settings2 } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { listSelectionLinks, revokeLink, type SelectionLink } from '../api/client';
  import { formatInstant, joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import CopyField from '../security/CopyField.svelte';
  import Page from '../shell/Page.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Menu from '../ui/Menu.svelte';
  import Notice from '../ui/Notice.svelte';
  import Picture from '../ui/Picture.svelte';
  import { t } from './messages';
  import { addressOf } from './selection';
  import { factsOf } from './summary';

  let pages = $state(1);

  async function load() {
    void session.revision;
    const items: SelectionLink[] = [];
    let cursor: string | undefined;
    for (let left = pages; left > 0; left = cursor ? left - 1 : 0) {
      const page = await listSelectionLinks({ cursor });
      items.push(...page.items);
      cursor = page.nextCursor;
    }
    return { items, more: !!cursor };
  }

  const edit = ({ albumId, link }: SelectionLink) =>
    openDialog(import('./LinkDialog.svelte'), { albumId, current: () => link });

  const revoke = ({ albumId, link, title }: SelectionLink) =>
    confirm({
      title: t.revokeTitle(link.label || title),
      text: t.revokeText,
      list: [t.photosStay],
      action: t.revoke,
      danger: true,
      run: () => change(revokeLink(albumId, link.id)),
    });
</script>

<Page title={t.selectionLinks} back="/albums">
  <Loaded {load}>
    {#snippet children({ items, more })}
      {#if items.length}
        <ul class="stack">
          {#each items as item (item.link.id)}
            {const { link, cover, count } = $derived(item)}
            {const name = $derived(link.label || item.title)}
            <li>
              <a class="cover" href="/albums/{item.albumId}" aria-label={t.openLink(name)}>
                {#if cover}<Picture url={cover.tileUrl} placeholder={cover.placeholder} lazy />{/if}
              </a>
              <div>
                <CopyField label={joinFacts([name, library.items(count)])} value={addressOf(link)}>
                  <Menu
                    label={t.optionsFor(name)}
                    actions={[
                      { label: t.editLink, icon: Settings2, run: () => edit(item) },
                      { label: t.revoke, icon: Link2Off, danger: true, run: () => revoke(item) },
                    ]}
                  />
                </CopyField>
                <p class="small muted">{joinFacts([t.madeOn(formatInstant(link.createdAt)), factsOf(link)])}</p>
              </div>
            </li>
          {/each}
        </ul>
        {#if more}<Button onclick={() => pages++}>{t.olderLinks}</Button>{/if}
      {:else}
        <Notice icon={Link2} title={t.noSelectionLinks} text={t.noSelectionLinksText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  ul {
    gap: 24px;
    max-width: 720px;
    margin-block: 8px 24px;
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 14px;
  }
  .cover {
    position: relative;
    width: clamp(64px, 14vw, 96px);
    aspect-ratio: 1;
    align-self: start;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  p {
    margin-top: 4px;
  }
</style>
