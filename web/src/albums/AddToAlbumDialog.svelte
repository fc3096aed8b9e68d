<script lang="ts">
  import { Globe, Images, Plus, Users } from 'lucide';
  import { createAlbum, getAlbum, type Album, type MediumSummary } from '../api/client';
  import { explain, Explained } from '../api/explain';
  import { joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import { isMine as isOwnMedium } from '../library/rights';
  import { inAlbum, putInto } from '../library/undoable';
  import { t as partners } from '../partners/messages';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import Pending from '../ui/Pending.svelte';
  import Picture from '../ui/Picture.svelte';
  import { ignoreSecondTap } from '../ui/taps';
  import { albums, sameTitle } from './albums.svelte';
  import { audienceOf, isPrivate } from './audience';
  import { t } from './messages';

  let { media, close }: { media: MediumSummary[] } & Closable = $props();

  let typed = $state('');
  let busy = $state(false);
  let failure = $state('');
  const title = $derived(typed.trim());
  const hasPartners = $derived(!media.every(isOwnMedium));
  const takesMedia = ({ role }: Album) => role === 'owner' || (role === 'contributor' && !hasPartners);
  const isMine = ({ role }: Album) => role === 'owner';
  const isTyped = (album: Album) => takesMedia(album) && sameTitle(album.title, title);
  const open = $derived(albums.inTreeOrder().filter(takesMedia));
  const matching = $derived(
    albums.matching(title, [...open.filter(isMine), ...open.filter((album) => !isMine(album))]),
  );

  $effect(() => albums.keepFresh());

  /** The album that a typed title stands for, made if need be. It is never one that others see, nor a guess. */
  async function named(namesakes: (album: Album) => boolean): Promise<Album> {
    const found = (await albums.read()).filter(namesakes);
    if (!found.length) return createAlbum({ title });
    const [only, another] = found.filter(isPrivate);
    if (!only || another) throw new Explained(t.chooseFromList);
    return only;
  }

  /** The list may be older than a link or an invitation. */
  async function stillAsShown(shown: Album): Promise<Album> {
    const now = await getAlbum(shown.id);
    if (audienceOf(now) === audienceOf(shown)) return now;
    await albums.read();
    throw new Explained(t.audienceChanged);
  }

  async function add(choose: () => Promise<Album>, tap?: MouseEvent) {
    if (tap) ignoreSecondTap(tap);
    if (busy) return;
    busy = true;
    failure = '';
    try {
      const album = await choose();
      if (await putInto(inAlbum(album.id), media, t.added(album.title))) close(true);
    } catch (error) {
      failure = explain(error);
    }
    busy = false;
  }
</script>

<Dialog title={library.addToAlbum} {close} {busy}>
  <input
    aria-label={t.findOrCreate}
    placeholder={t.findOrCreate}
    maxlength="255"
    readonly={busy}
    bind:value={typed}
    onkeydown={(event) => event.key === 'Enter' && !event.isComposing && title && add(() => named(isTyped))}
  />
  {#if hasPartners}<p class="small muted">{partners.partnersInAlbum}</p>{/if}
  {#if failure}<p class="small failure" role="alert">{failure}</p>{/if}
  <ul aria-busy={busy}>
    {#if !albums.all}
      <li>
        <Pending error={albums.failure} retry={() => albums.reload()} compact />
      </li>
    {:else if title && !open.filter(isMine).some(isTyped)}
      <li>
        <button class="row" onclick={(tap) => add(() => named((album) => isMine(album) && isTyped(album)), tap)}>
          <span class="cover new"><Icon icon={Plus} /></span><span class="clip">{t.createNamed(title)}</span>
        </button>
      </li>
    {/if}
    {#each matching as album (album.id)}
      {const cover = $derived(albums.coverOf(album))}
      <li>
        <button class="row" onclick={(tap) => add(() => stillAsShown(album), tap)}>
          <span class="cover muted">
            {#if cover}<Picture url={cover.tileUrl} placeholder={cover.placeholder} lazy />{:else}<Icon
                icon={Images}
              />{/if}
          </span>
          <span class="grow">
            <span class="clip">{album.title}</span>
            <span class="clip small muted">
              {joinFacts([...albums.ancestorsOf(album).map(({ title }) => title), library.items(album.count)])}
            </span>
            <span class={['audience small', isPrivate(album) ? 'muted' : 'shared']}>{audienceOf(album)}</span>
          </span>
          {#if !isPrivate(album)}<span class="shared"><Icon icon={album.linkCount ? Globe : Users} /></span>{/if}
        </button>
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  ul {
    height: min(380px, 50dvh);
    margin: -4px -10px -10px;
    overflow-y: auto;
  }
  button {
    gap: 14px;
    width: 100%;
    padding: 6px 10px;
    border-radius: 12px;
    text-align: start;
    outline-offset: -2px;
    &:hover {
      background: var(--hover);
    }
  }
  .clip,
  .audience {
    display: block;
  }
  .shared {
    color: var(--accent);
  }
  .failure {
    color: var(--danger);
  }
  [aria-busy='true'] {
    opacity: 0.55;
    transition: opacity 0.2s 0.3s;
  }
  .cover {
    display: grid;
    flex: none;
    grid-template: 48px / 48px;
    place-items: center;
    overflow: hidden;
    border-radius: 9px;
    background: var(--sunken);
  }
  .new {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
