<!-- Invitations, and what others have done in shared albums. Looking at it marks it as read. -->
<script lang="ts">
  import { Bell } from 'lucide';
  import { listNews, markNewsRead, type NewsItem } from '../api/client';
  import { signingRound } from '../api/clock.svelte';
  import Page from '../shell/Page.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import NewsRow from './NewsRow.svelte';
  import { followNews, unread } from './unread.svelte';

  /** The time of the earliest item that was unread during this visit. It and those after it keep their mark until the user leaves. */
  let freshSince = $state(Infinity);

  const timeOf = ({ at }: NewsItem) => Date.parse(at);

  async function load() {
    followNews();
    signingRound();
    const { items, tiles } = await listNews();
    const fresh = items.filter((item) => item.unread);
    freshSince = Math.min(freshSince, ...fresh.map(timeOf));
    if (fresh[0] && !document.hidden) markRead(fresh[0].at);
    return { items, tiles: new Map(tiles.map((tile) => [tile?.mediaId, tile])) };
  }

  function markRead(until: string) {
    markNewsRead({ until }).then(
      () => unread.reload(),
      () => {}, // it stays unread, so the next load tries again
    );
  }
</script>

<Page title={t.title}>
  <Loaded {load}>
    {#snippet children({ items, tiles })}
      {#if items.length}
        <ul class="stack" aria-label={t.title}>
          {#each items as item, at (at)}
            <li><NewsRow {item} {tiles} fresh={timeOf(item) >= freshSince} /></li>
          {/each}
        </ul>
      {:else}
        <Notice icon={Bell} title={t.nothing} text={t.nothingText} />
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  ul {
    gap: 4px;
    max-width: 760px;
  }
</style>
