<!-- Loads and shows a gallery's slideshow while the address asks for one. It begins and ends in the viewer, if that is open. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { withMessages } from '../i18n/catalogue.svelte';
  import { router } from '../shell/router.svelte';
  import type { MediaSource } from '../timeline/source';
  import Boundary from '../ui/Boundary.svelte';
  import { toastFailure } from '../ui/toasts.svelte';
  import { showWait } from '../ui/waiting.svelte';
  import { isPlaying, stopSlideshow } from './address';

  let { source, revision }: { source: MediaSource; revision: unknown } = $props();

  let Slideshow = $state.raw<typeof import('./Slideshow.svelte').default>();
  let lastShown: string | undefined;
  const playing = $derived(isPlaying());

  function failed(error: unknown) {
    toastFailure(error);
    stopSlideshow();
  }

  function returnToViewer() {
    if (lastShown && router.query.has('view')) router.setQuery({ view: lastShown });
    lastShown = undefined;
  }

  $effect(() => {
    if (!playing) return untrack(returnToViewer);
    showWait(withMessages(import('./Slideshow.svelte'))).then((module) => (Slideshow = module.default), failed);
  });
</script>

{#if Slideshow && playing}
  <Boundary close={stopSlideshow}>
    <Slideshow {source} {revision} from={router.query.get('view') ?? undefined} onshown={(id) => (lastShown = id)} />
  </Boundary>
{/if}
