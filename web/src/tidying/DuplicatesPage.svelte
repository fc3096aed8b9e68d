<script lang="ts">
  import { Copy } from 'lucide';
  import { session } from '../account/session.svelte';
  import { getClutter, inBatches, listDuplicates, type Duplicates, type Medium } from '../api/client';
  import { formatBytes } from '../i18n/format';
  import Page from '../shell/Page.svelte';
  import { lookUp } from '../timeline/source';
  import Button from '../ui/Button.svelte';
  import { confirm, type Question } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import Group from './Group.svelte';
  import { keep, keepAllCertain } from './merging';
  import { t } from './messages';

  const groupsShown = 30;
  let cursor = $state<string>();
  /** The copies that the user would rather keep, by the best of their groups. */
  const chosen = $state<Record<string, string>>({});

  function keptOf({ mediaIds }: Duplicates) {
    const [bestId = ''] = mediaIds;
    return mediaIds.find((id) => id === chosen[bestId]) ?? bestId;
  }

  const keepOnPage = (groups: Duplicates[]) =>
    keep(groups.map((group) => ({ keptId: keptOf(group), mediaIds: group.mediaIds })));

  async function load() {
    void session.revision;
    const [sums, page] = await Promise.all([getClutter(), listDuplicates({ limit: groupsShown, cursor })]);
    const media: Medium[] = [];
    const ids = page.items.flatMap(({ mediaIds }) => mediaIds);
    await inBatches(ids, async (batch) => media.push(...(await lookUp(batch.ids))));
    const groups = page.items.map((group) => ({
      ...group,
      copies: media.filter(({ id }) => group.mediaIds.includes(id)),
    }));
    return { sums, groups, nextCursor: page.nextCursor };
  }

  async function askToKeepAll(): Promise<Question> {
    const { count, bytes } = (await getClutter()).certainDuplicates;
    return {
      title: t.keepAllTitle(count),
      text: t.keepAllText(formatBytes(bytes)),
      action: t.keepBest,
      run: keepAllCertain,
    };
  }

  function turnTo(next?: string) {
    cursor = next;
    scrollTo(0, 0);
  }
</script>

<Page title={t.kinds.duplicates.title} back="/clean-up">
  <Loaded {load}>
    {#snippet children({ sums: { duplicates, certainDuplicates }, groups, nextCursor })}
      {#if duplicates.count}
        <div class="stack">
          <div class="row top">
            <p class="muted">
              {t.spare(duplicates.count, formatBytes(duplicates.bytes))}
              {#if session.user.pending}{t.stillLooking}{/if}
            </p>
            {#if certainDuplicates.count}
              <Button kind="primary" onclick={() => confirm(askToKeepAll)}>{t.keepAll(certainDuplicates.count)}</Button>
            {/if}
          </div>
          {#each groups as group (group.mediaIds.join())}
            {const choose = (id: string) => (chosen[group.mediaIds[0] ?? ''] = id)}
            <Group {group} copies={group.copies} keptId={keptOf(group)} {choose} />
          {/each}
          <div class="row end">
            {#if groups.length > 1}
              <Button onclick={() => keepOnPage(groups)}>{t.keepShown(groups.length)}</Button>
            {/if}
            {#if cursor}<Button onclick={() => turnTo()}>{t.firstGroups}</Button>{/if}
            {#if nextCursor}<Button onclick={() => turnTo(nextCursor)}>{t.nextGroups}</Button>{/if}
          </div>
        </div>
      {:else}
        <Notice icon={Copy} title={t.noDuplicates} text={session.user.pending ? t.stillLooking : undefined} />
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .stack {
    max-width: 1000px;
  }
  .end {
    flex-wrap: wrap;
  }
  .top {
    flex-wrap: wrap;
    justify-content: space-between;
  }
</style>
