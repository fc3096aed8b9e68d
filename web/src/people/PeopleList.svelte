<!-- People, of whom more are read as the end comes into view. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { session } from '../account/session.svelte';
  import type { Person } from '../api/client';
  import Loaded from '../ui/Loaded.svelte';
  import { firstPeople, type PeopleQuery } from './people';

  interface Props extends PeopleQuery {
    children: Snippet<[Person[]]>;
  }
  let { hidden, typed, whose, children: list }: Props = $props();

  let wanted = $state(100);

  function load() {
    void session.revision;
    return firstPeople(wanted, { hidden, typed, whose });
  }

  const readOn = (shown: number) => (end: HTMLElement) => {
    function look(entries: IntersectionObserverEntry[]) {
      if (entries.at(-1)?.isIntersecting) wanted = Math.max(wanted, shown * 2);
    }
    const observer = new IntersectionObserver(look, { rootMargin: '800px' });
    observer.observe(end);
    return () => observer.disconnect();
  };
</script>

<Loaded {load}>
  {#snippet children({ people, more })}
    {@render list(people)}
    {#if more}<div style:height="1px" {@attach readOn(people.length)}></div>{/if}
  {/snippet}
</Loaded>
