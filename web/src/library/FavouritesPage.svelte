<script lang="ts">
  import { Heart } from 'lucide';
  import HouseholdGallery from '../household/HouseholdGallery.svelte';
  import { whose } from '../household/whose.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { listSource } from '../timeline/source';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';

  // A favourite may be from a shared album that isn't in the timeline, so there are others' even without a household.
  const choice = $derived(whose.offered ? whose.choice : 'both');
</script>

<Page title={shell.favourites}>
  {#snippet tools()}<WhoseSwitch />{/snippet}
  <HouseholdGallery {choice} sourceOf={(query) => listSource({ shelf: 'favourites', ...query })}>
    {#snippet empty()}<Notice icon={Heart} title={t.noFavourites} text={t.noFavouritesText} />{/snippet}
  </HouseholdGallery>
</Page>
