<!-- What the empty search page offers: the people, places and things that the library has. -->
<script lang="ts">
  import { Search } from 'lucide';
  import { listPlaces, listThings, type Thing, type VisitedPlace } from '../api/client';
  import { whose } from '../household/whose.svelte';
  import { language } from '../i18n/catalogue.svelte';
  import PeopleStrip from '../people/PeopleStrip.svelte';
  import { cardsOf } from '../places/cards';
  import { t as shell } from '../shell/messages';
  import Cards, { type Card } from '../ui/Cards.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import RecognitionNote from './RecognitionNote.svelte';

  const placesShown = 6;
  const thingsShown = 18;
  let places = $state.raw<VisitedPlace[]>([]);
  let things = $state.raw<Thing[]>([]);

  // The box works without them, so a failure shows nothing.
  $effect(() => {
    listPlaces(whose.query).then(({ items }) => (places = items), Boolean);
    listThings({ ...whose.query, language: language() }).then(({ items }) => (things = items), Boolean);
  });

  const cardOf = ({ name, cover }: Thing): Card => ({
    href: `/search?${new URLSearchParams({ q: name })}`,
    title: name,
    text: '',
    cover,
  });
</script>

{#snippet section(title: string, cards: Card[])}
  {#if cards.length}
    <section aria-label={title}>
      <h2>{title}</h2>
      <Cards {cards} small />
    </section>
  {/if}
{/snippet}

<RecognitionNote task="content" />
<PeopleStrip />
{@render section(shell.places, cardsOf(places).slice(0, placesShown))}
{@render section(t.things, things.slice(0, thingsShown).map(cardOf))}
{#if !places.length && !things.length}<Notice icon={Search} title={t.invite} text={t.inviteText} />{/if}

<style>
  section {
    margin-top: 24px;
  }
  h2 {
    margin-bottom: 12px;
  }
</style>
