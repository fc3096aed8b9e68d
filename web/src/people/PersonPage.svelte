<script lang="ts">
  import { Eye, EyeOff, Merge, Pencil, Search, Sparkles, UserRound, UserRoundX } from 'lucide';
  import { session } from '../account/session.svelte';
  import { getPerson, removeFromPerson, searchMedia, statusOf, type MediumSummary, type Person } from '../api/client';
  import HouseholdGallery from '../household/HouseholdGallery.svelte';
  import { queries, whose, type WhoseQuery } from '../household/whose.svelte';
  import WhoseSwitch from '../household/WhoseSwitch.svelte';
  import { joinFacts } from '../i18n/format';
  import { apply, mediaActions } from '../library/actions';
  import { isMine, needing } from '../library/rights';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import { router } from '../shell/router.svelte';
  import { listSource, lookUp, type MediaSource } from '../timeline/source';
  import type { Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Menu from '../ui/Menu.svelte';
  import Notice from '../ui/Notice.svelte';
  import { toast } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { askName, isOwn, mayName, merge, nameOf, pageOf, setHidden } from './people';
  import Portrait from './Portrait.svelte';

  let { personId }: { personId: string } = $props();

  function sourceOf(query: WhoseQuery): MediaSource {
    const shelves = [listSource({ shelf: 'library', ...query }), listSource({ shelf: 'archive' })];
    return {
      page: (paging, signal) => searchMedia({ ...query, personId: [personId], stacked: true, ...paging }, { signal }),
      lookUp,
      stacks: async (ids) =>
        (await Promise.all(shelves.map(async (shelf) => (await shelf.stacks?.(ids)) ?? []))).flat(),
    };
  }

  async function read(query: WhoseQuery) {
    try {
      return await getPerson(personId, query);
    } catch (error) {
      if (statusOf(error) !== 404) throw error;
    }
  }

  async function load() {
    void session.revision;
    const onlyMine = whose.offered && whose.choice === 'mine';
    const person = await read(whose.query);
    if (person || !onlyMine) return person;
    // The address may be that of a partner's person, whom the user knows by the same name or not at all.
    const shared = await read(queries.both);
    if (shared && isOwn(shared)) follow(shared);
    return shared && { ...shared, count: 0 };
  }

  /** After a merge, the page is the other person's. */
  function follow(kept?: Person) {
    if (kept && kept.id !== personId) router.go(pageOf(kept.id), { replace: true });
  }

  async function mergeWithSomeone(person: Person) {
    const other = await openDialog(import('./ChooseDialog.svelte'), { title: t.mergeWith, without: [person.id] });
    if (typeof other === 'object') follow(await merge([person, other]));
  }

  async function remove(person: Person, media: MediumSummary[]) {
    await apply(media, (selection) => removeFromPerson(person.id, selection));
    toast(t.removed(media.length));
  }

  const actionsOf =
    (person: Person) =>
    (media: MediumSummary[], where: 'selection' | 'viewer'): Actions => [
      needing(isMine, media, {
        label: t.notThem,
        icon: UserRoundX,
        pinned: where === 'selection',
        removes: true,
        run: (own) => remove(person, own),
      }),
      ...mediaActions(media, where),
    ];

  const menuOf = (person: Person): Actions => [
    isOwn(person) && { label: t.mergeWith, icon: Merge, run: () => mergeWithSomeone(person) },
    { label: t.together, icon: Search, run: () => router.go(`/search?personId=${person.id}`) },
    isOwn(person) && {
      label: person.hidden ? t.show : t.hide,
      icon: person.hidden ? Eye : EyeOff,
      run: () => setHidden([person], !person.hidden),
    },
  ];
</script>

<Loaded {load}>
  {#snippet children(person)}
    <Page title={person ? nameOf(person) : shell.people} back={person?.hidden ? '/people?hidden=true' : '/people'}>
      {#snippet tools()}
        <WhoseSwitch />
        {#if person}<Menu actions={menuOf(person)} />{/if}
      {/snippet}
      {#if person}
        <div class="row about">
          <span class="face"><Portrait portrait={person.portrait} /></span>
          <div class="grow">
            <p class="muted">{joinFacts([t.photos(person.count), person.hidden && t.hidden])}</p>
            <div class="row buttons">
              {#if mayName(person)}
                <Button
                  kind={person.name ? 'plain' : 'primary'}
                  icon={Pencil}
                  onclick={async () => follow(await askName(person))}
                >
                  {person.name ? t.rename : t.addName}
                </Button>
              {/if}
              {#if isOwn(person)}
                <Button icon={Sparkles} href="/people/suggestions?personId={person.id}">{t.findMore}</Button>
              {/if}
            </div>
          </div>
        </div>
        <HouseholdGallery {sourceOf} actions={actionsOf(person)}>
          {#snippet empty()}<Notice icon={UserRound} title={t.noPhotos} />{/snippet}
        </HouseholdGallery>
      {:else}
        <Notice icon={UserRound} title={t.gone} text={t.goneText}><Button href="/people">{t.allPeople}</Button></Notice>
      {/if}
    </Page>
  {/snippet}
</Loaded>

<style>
  .about {
    gap: 20px;
    margin-bottom: 8px;
  }
  .face {
    flex: none;
    width: 112px;
  }
  .buttons {
    flex-wrap: wrap;
    margin-top: 8px;
  }
</style>
