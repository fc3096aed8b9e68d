<!-- One of the Clean up page's lists, as a timeline with the usual actions. -->
<script lang="ts">
  import { listClutter } from '../api/client';
  import MyGallery from '../library/MyGallery.svelte';
  import MissingPage from '../shell/MissingPage.svelte';
  import Page from '../shell/Page.svelte';
  import { lookUp } from '../timeline/source';
  import Notice from '../ui/Notice.svelte';
  import { kinds } from './kinds';
  import { t } from './messages';

  let { path }: { path: string } = $props();

  const listed = $derived(kinds.find((entry) => entry.path === path));
</script>

{#if listed && listed.kind !== 'duplicates' && listed.kind !== 'largest'}
  {const { kind, icon } = $derived(listed)}
  <Page title={t.kinds[kind].title} back="/clean-up">
    {#key kind}
      <MyGallery source={{ page: (query, signal) => listClutter(kind, query, { signal }), lookUp }}>
        {#snippet empty()}<Notice {icon} title={t.nothing} />{/snippet}
      </MyGallery>
    {/key}
  </Page>
{:else}
  <MissingPage />
{/if}
