<script lang="ts">
  import { CalendarHeart } from 'lucide';
  import { listOnThisDay } from '../api/client';
  import { today } from '../i18n/format';
  import Page from '../shell/Page.svelte';
  import { lookUp } from '../timeline/source';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import MyGallery from './MyGallery.svelte';

  // Its pages must all be of one day, even past midnight.
  const day = today();
</script>

<Page title={t.onThisDay} back="/">
  <MyGallery source={{ page: (paging, signal) => listOnThisDay(day, paging, { signal }), lookUp }}>
    {#snippet empty()}<Notice icon={CalendarHeart} title={t.noMemories} text={t.noMemoriesText} />{/snippet}
  </MyGallery>
</Page>
