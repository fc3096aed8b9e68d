<!-- Loads and shows one visit to a page. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import { withMessages } from '../i18n/catalogue.svelte';
  import Boundary from '../ui/Boundary.svelte';
  import Pending from '../ui/Pending.svelte';
  import { visitMemory } from './router.svelte';
  import type { Route } from './routes';

  let { route, params }: { route: Route; params: Record<string, string> } = $props();

  // The login page, which may come between, has a place of its own.
  const scrolled = visitMemory<number>(`scroll ${untrack(() => route.path)}`);
  let page = $state.raw<Awaited<ReturnType<Route['load']>>>();
  let failure = $state.raw<unknown>();

  onMount(async () => {
    const top = scrolled.read() ?? 0;
    try {
      page = await withMessages(route.load());
    } catch (error) {
      failure = error;
    }
    await tick();
    // Both force a layout, so they wait until the page has sent its requests.
    if (!document.activeElement?.closest('main, dialog'))
      document.querySelector('main')?.focus({ preventScroll: true });
    scrollTo(0, top);
  });
</script>

<svelte:window onscroll={() => page && scrolled.write(scrollY)} />

{#if page}
  <Boundary><page.default {...params} /></Boundary>
{:else}
  <Pending error={failure} retry={() => location.reload()} />
{/if}
