<!-- A round face, which fills the width that it is given. It is fetched once it comes near the window. -->
<script lang="ts">
  import { UserRound } from 'lucide';
  import { sendAsUser } from '../api/access';
  import type { Portrait } from '../api/client';
  import { connection } from '../api/connection.svelte';
  import Icon from '../ui/Icon.svelte';

  let { portrait }: { portrait?: Portrait } = $props();

  const address = $derived(
    portrait && `/api/v1/media/${portrait.mediaId}/faces/${portrait.faceId}/portrait?version=${portrait.version}`,
  );
  let near = $state(false);
  let src = $state<string>();

  function watch(element: HTMLElement) {
    const observer = new IntersectionObserver((entries) => (near = !!entries.at(-1)?.isIntersecting), {
      rootMargin: '400px',
    });
    observer.observe(element);
    return () => observer.disconnect();
  }

  // A face that leaves the window is let go, so a long list holds few. The browser's cache brings it back.
  $effect(() => {
    void connection.returns;
    if (!near || !address) return;
    const leaving = new AbortController();
    let made: string | undefined;
    async function load(from: string) {
      const response = await sendAsUser(from, { signal: leaving.signal });
      const picture = await response.blob();
      if (response.ok && !leaving.signal.aborted) src = made = URL.createObjectURL(picture);
    }
    load(address).catch(() => undefined); // the silhouette stays
    return () => {
      leaving.abort();
      src = undefined;
      if (made) URL.revokeObjectURL(made);
    };
  });
</script>

<span class="portrait muted" {@attach watch}>
  {#if src}<img {src} alt="" draggable="false" />{:else}<Icon icon={UserRound} />{/if}
</span>

<style>
  .portrait {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    width: 100%;
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: 50%;
    background: var(--sunken);
    > :global(svg) {
      width: 40%;
      height: 40%;
      opacity: 0.4;
    }
  }
  img {
    width: 100%;
    height: 100%;
  }
</style>
