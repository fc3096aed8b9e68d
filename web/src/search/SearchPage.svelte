<!-- The query string is the state of a search, so Back and a reload find it again. -->
<script lang="ts">
  import { BookmarkPlus, Search } from 'lucide';
  import { onDestroy, untrack } from 'svelte';
  import AlbumCards from '../albums/AlbumCards.svelte';
  import { albums } from '../albums/albums.svelte';
  import { whose } from '../household/whose.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import Filters from './Filters.svelte';
  import { t } from './messages';
  import Offers from './Offers.svelte';
  import { questionIn } from './question';
  import Results from './Results.svelte';
  import UnderstoodChips from './UnderstoodChips.svelte';

  const typingPauseMs = 200;
  const albumsShown = 6;

  let typed = $state(router.query.get('q') ?? '');
  let timer: ReturnType<typeof setTimeout>;
  onDestroy(() => clearTimeout(timer));

  const question = $derived(questionIn(router.query));
  const words = $derived(router.query.get('q') ?? '');
  const matchingAlbums = $derived(words ? albums.matching(words).slice(0, albumsShown) : []);

  function search(afterMs: number) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (typed.trim() !== words) router.setQuery({ q: typed.trim(), unlikely: undefined });
    }, afterMs);
  }

  function retype(others: string) {
    typed = others;
    search(0);
  }

  async function save(coverId?: string) {
    const search = { title: words, parameters: question, coverId };
    const saved = await openDialog(import('./SaveDialog.svelte'), { search });
    if (saved) router.go(`/searches/${saved.id}`);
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
  {#snippet tools()}<WhoseSwitch />{/snippet}

  <Filters />
  {#if matchingAlbums.length}
    <section aria-label={shell.albums}><AlbumCards shown={matchingAlbums} small /></section>
  {/if}
  {#if question}
    {#key question}
      <Results {question}>
        {#snippet beside({ understood }, firstId)}
          <UnderstoodChips {understood} {retype} />
          <span class="grow"></span>
          <Button kind="quiet" icon={BookmarkPlus} onclick={() => attempt(() => save(firstId))}>{t.save}</Button>
        {/snippet}
      </Results>
    {/key}
  {:else}
    {#key whose.choice}<Offers />{/key}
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
