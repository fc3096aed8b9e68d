<script lang="ts">
  import { CircleCheck, Eye, EyeOff, Merge, Sparkles, UsersRound } from 'lucide';
  import { SvelteMap } from 'svelte/reactivity';
  import { change, session } from '../account/session.svelte';
  import { getPeopleSetting, switchPeople, type Person } from '../api/client';
  import { whose } from '../household/whose.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import RecognitionNote from '../search/RecognitionNote.svelte';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import { t } from './messages';
  import { merge, setHidden } from './people';
  import PeopleList from './PeopleList.svelte';
  import PersonCard from './PersonCard.svelte';

  const hidden = $derived(router.query.has('hidden'));
  /** From this many people on, there is a box to find one. */
  const many = 24;
  /** As many as the server merges at once. */
  const mostSelected = 100;
  const selected = new SvelteMap<string, Person>();
  let selecting = $state(false);
  let typed = $state('');
  let typedIn = $state(false);

  // Only one's own people can be merged and hidden.
  const query = $derived(hidden || selecting ? undefined : whose.query);

  function toggle(person: Person) {
    if (!selected.delete(person.id) && selected.size < mostSelected) selected.set(person.id, person);
  }

  function stopSelecting() {
    selected.clear();
    selecting = false;
  }

  async function mergeSelected() {
    if (await merge([...selected.values()])) stopSelecting();
  }

  async function hideSelected() {
    await setHidden([...selected.values()], !hidden);
    stopSelecting();
  }

  function loadSetting() {
    void session.revision;
    return getPeopleSetting();
  }
</script>

<Page
  title={selecting ? t.selected(selected.size) : hidden ? t.hiddenPeople : shell.people}
  back={hidden && !selecting ? '/people' : undefined}
>
  {#snippet tools()}
    {#if selecting}
      <Button icon={Merge} label={t.merge} disabled={selected.size < 2} onclick={mergeSelected} />
      <Button
        icon={hidden ? Eye : EyeOff}
        label={hidden ? t.show : t.hide}
        disabled={!selected.size}
        onclick={hideSelected}
      />
      <Button onclick={stopSelecting}>{t.done}</Button>
    {:else}
      {#if !hidden}
        <WhoseSwitch />
        <!-- Beside the switch, a phone has no room for the word. -->
        {#if whose.offered}
          <Button icon={Sparkles} label={t.suggestions} href="/people/suggestions" />
        {:else}
          <Button kind="quiet" icon={Sparkles} href="/people/suggestions">{t.suggestions}</Button>
        {/if}
        <Button icon={EyeOff} label={t.hiddenPeople} href="/people?hidden=true" />
      {/if}
      <Button icon={CircleCheck} label={t.select} onclick={() => (selecting = true)} />
    {/if}
  {/snippet}

  <Loaded load={loadSetting}>
    {#snippet children({ on })}
      {#if on || query?.household}
        {#if on && !hidden}<RecognitionNote task="faces" />{/if}
        <PeopleList {hidden} {typed} whose={query}>
          {#snippet children(people)}
            {#if typedIn || people.length >= many}
              <input
                type="search"
                aria-label={t.findName}
                placeholder={t.findName}
                bind:value={typed}
                oninput={() => (typedIn = true)}
              />
            {/if}
            {#if people.length}
              <ul>
                {#each people as person (person.id)}
                  <PersonCard
                    {person}
                    selected={selected.has(person.id)}
                    toggle={selecting ? () => toggle(person) : undefined}
                  />
                {/each}
              </ul>
            {:else if typed || hidden}
              <Notice icon={UsersRound} title={typed ? t.nobodyNamed : t.nobodyHidden} />
            {:else}
              <Notice icon={UsersRound} title={t.nobody} text={t.nobodyText} />
            {/if}
          {/snippet}
        </PeopleList>
      {:else}
        <Notice icon={UsersRound} title={t.off} text={t.offText}>
          <Button kind="primary" onclick={() => change(switchPeople({ on: true }))}>{t.turnOn}</Button>
        </Notice>
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  input {
    max-width: 360px;
    margin-bottom: 16px;
    padding: 8px 18px;
    border-color: transparent;
    border-radius: 22px;
    background: var(--sunken);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(132px, 27vw), 1fr));
    gap: 14px;
    margin: 0 -6px;
    @media (width < 760px) {
      gap: 8px 4px;
    }
  }
</style>
