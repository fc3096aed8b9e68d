<!-- The first people in a row, each of whom begins a search. It is nothing while there are none. -->
<script lang="ts">
  import type { Person } from '../api/client';
  import { whose } from '../household/whose.svelte';
  import { t as shell } from '../shell/messages';
  import { t } from './messages';
  import { firstPeople, nameOf } from './people';
  import Portrait from './Portrait.svelte';

  const shown = 16;
  let people = $state.raw<Person[]>([]);

  // The search works without them, so a failure shows nothing.
  $effect(() => void firstPeople(shown, { whose: whose.query }).then((first) => (people = first.people), Boolean));
</script>

{#if people.length}
  <section aria-label={shell.people}>
    <div class="row">
      <h2 class="grow">{shell.people}</h2>
      <a class="link small" href="/people">{t.allPeople}</a>
    </div>
    <ul>
      {#each people as person (person.id)}
        <li>
          <a href="/search?personId={person.id}" aria-label={nameOf(person)}>
            <Portrait portrait={person.portrait} />
            <span class="small clip">{person.name}</span>
          </a>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section {
    margin-top: 24px;
  }
  ul {
    display: flex;
    gap: 14px;
    margin: 8px calc(-1 * var(--gutter)) 0;
    padding: 4px var(--gutter);
    overflow-x: auto;
    scrollbar-width: thin;
  }
  li {
    flex: none;
    width: 84px;
    text-align: center;
  }
  li a,
  span {
    display: block;
  }
  span {
    margin-top: 6px;
  }
</style>
