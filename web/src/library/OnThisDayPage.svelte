<script lang="ts">
  import { CalendarHeart } from 'lucide';
  import { listOnThisDay } from '../api/client';
  import HouseholdGallery from '../household/HouseholdGallery.svelte';
  import type { WhoseQuery } from '../household/whose.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import { today } from '../i18n/format';
  import Page from '../shell/Page.svelte';
  import { lookUp, type MediaSource } from '../timeline/source';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';

  // Its pages must all be of one day, even past midnight.
  const day = today();

  const sourceOf = (whose: WhoseQuery): MediaSource => ({
    page: (paging, signal) => listOnThisDay(day, { ...whose, ...paging }, { signal }),
    lookUp,
  });
</script>

<Page title={t.onThisDay} back="/">
  {#snippet tools()}<WhoseSwitch />{/snippet}
  <HouseholdGallery {sourceOf}>
    {#snippet empty()}<Notice icon={CalendarHeart} title={t.noMemories} text={t.noMemoriesText} />{/snippet}
  </HouseholdGallery>
</Page>
