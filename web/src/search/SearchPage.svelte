<!-- The query string is the state of a search, so Back and a reload find it again. -->
<script lang="ts">
  import { Search, SearchX } from 'lucide';
  import { onDestroy, untrack } from 'svelte';
  import AlbumCards from '../albums/AlbumCards.svelte';
  import { albums } from '../albums/albums.svelte';
  import { searchMedia } from '../api/client';
  import MyGallery from '../library/MyGallery.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import { lookUp, type MediaSource } from '../timeline/source';
  import Icon from '../ui/Icon.svelte';
  import Notice from '../ui/Notice.svelte';
  import Filters from './Filters.svelte';
  import { t } from './messages';

  const typingPauseMs = 200;
  const albumsShown = 6;
  const names = ['q', 'from', 'to', 'kind', 'favourite', 'bounds', 'placeId'] as const;

  let typed = $state(router.query.get('q') ?? '');
  let timer: ReturnType<typeof setTimeout>;
  onDestroy(() => clearTimeout(timer));

  const asked = (name: (typeof names)[number]) => router.query.get(name) ?? undefined;
  const question = $derived(JSON.stringify(names.map(asked)));
  const words = $derived(asked('q'));
  const matchingAlbums = $derived(words ? albums.matching(words).slice(0, albumsShown) : []);

  function sourceFor(json: string): MediaSource {
    const values = JSON.parse(json).map((value: string | null) => value ?? undefined);
    const [q, from, to, kind, favourite, bounds, placeId] = values;
    const filters = { q, $from: from, to, kind, bounds, placeId, favourite: favourite ? true : undefined };
    return { page: (paging, signal) => searchMedia({ ...filters, ...paging }, { signal }), lookUp };
  }

  function search(afterMs: number) {
    clearTimeout(timer);
    timer = setTimeout(() => router.setQuery({ q: typed.trim() }), afterMs);
  }

  $effect(() => albums.keepFresh());
</script>

<Page title={shell.search}>
  {#snippet bar()}
    <form
      role="search"
      onsubmit={(event) => {
        event.preventDefault();
        search(0);
      }}
    >
      <Icon icon={Search} />
      <input
        type="search"
        aria-label={shell.search}
        placeholder={t.placeholder}
        maxlength="200"
        enterkeyhint="search"
        bind:value={typed}
        oninput={() => search(typingPauseMs)}
        {@attach (input) => void (untrack(() => router.query.size) || input.focus())}
      />
    </form>
  {/snippet}

  <Filters />
  {#if matchingAlbums.length}
    <section aria-label={shell.albums}><AlbumCards shown={matchingAlbums} small /></section>
  {/if}
  {#if names.some(asked)}
    {#key question}
      <MyGallery source={sourceFor(question)} name={question}>
        {#snippet empty()}<Notice icon={SearchX} title={t.nothing} text={t.nothingText} />{/snippet}
      </MyGallery>
    {/key}
  {:else}
    <Notice icon={Search} title={t.invite} text={t.inviteText} />
  {/if}
</Page>

<style>
  form {
    position: relative;
    flex: 1;
    max-width: 720px;
    margin-right: 8px;
    > :global(svg) {
      position: absolute;
      top: 12px;
      left: 15px;
      color: var(--muted);
    }
  }
  input {
    height: 44px;
    padding-left: 46px;
    border-color: transparent;
    border-radius: 22px;
    background: var(--sunken);
  }
  section {
    margin-top: 20px;
  }
</style>
