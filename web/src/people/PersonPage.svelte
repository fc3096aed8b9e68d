<script lang="ts">
  import { Eye, EyeOff, Merge, Pencil, Search, Sparkles, UserRound, UserRoundX } from 'lucide';
  import { session } from '../account/session.svelte';
  import { getPerson, removeFromPerson, searchMedia, statusOf, type MediumSummary, type Person } from '../api/client';
  import { joinFacts } from '../i18n/format';
  import { apply, mediaActions } from '../library/actions';
  import MyGallery from '../library/MyGallery.svelte';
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
  import { askName, merge, nameOf, pageOf, setHidden } from './people';
  import Portrait from './Portrait.svelte';

  let { personId }: { personId: string } = $props();

  const shelves = [listSource({ shelf: 'library' }), listSource({ shelf: 'archive' })];
  const source: MediaSource = {
    page: (paging, signal) => searchMedia({ personId: [personId], stacked: true, ...paging }, { signal }),
    lookUp,
    stacks: async (ids) => (await Promise.all(shelves.map(async (shelf) => (await shelf.stacks?.(ids)) ?? []))).flat(),
  };

  async function load() {
    void session.revision;
    try {
      return await getPerson(personId);
    } catch (error) {
      if (statusOf(error) !== 404) throw error;
    }
  }

  /** After a merge, the page is the other person's. */
  function follow(kept?: Person) {
    if (kept && kept.id !== personId) router.go(pageOf(kept.id), { replace: true });
  }

  async function mergeWithSomeone(person: Person) {
    const other = await openDialog(import('./ChooseDialog.svelte'), { title: t.mergeWith, without: [person.id] });
    if (typeof other === 'object') follow(await merge([person, other]));
  }

  async function remove(media: MediumSummary[]) {
    await apply(media, (selection) => removeFromPerson(personId, selection));
    toast(t.removed(media.length));
  }

  const actions = (media: MediumSummary[], where: 'selection' | 'viewer'): Actions => [
    { label: t.notThem, icon: UserRoundX, pinned: where === 'selection', removes: true, run: () => remove(media) },
    ...mediaActions(media, where),
  ];

  const menuOf = (person: Person): Actions => [
    { label: t.mergeWith, icon: Merge, run: () => mergeWithSomeone(person) },
    { label: t.together, icon: Search, run: () => router.go(`/search?personId=${person.id}`) },
    {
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
        {#if person}<Menu actions={menuOf(person)} />{/if}
      {/snippet}
      {#if person}
        <div class="row about">
          <span class="face"><Portrait portrait={person.portrait} /></span>
          <div class="grow">
            <p class="muted">{joinFacts([t.photos(person.count), person.hidden && t.hidden])}</p>
            <div class="row buttons">
              <Button
                kind={person.name ? 'plain' : 'primary'}
                icon={Pencil}
                onclick={async () => follow(await askName(person))}
              >
                {person.name ? t.rename : t.addName}
              </Button>
              <Button icon={Sparkles} href="/people/suggestions?personId={person.id}">{t.findMore}</Button>
            </div>
          </div>
        </div>
        <MyGallery {source} {actions}>
          {#snippet empty()}<Notice icon={UserRound} title={t.noPhotos} />{/snippet}
        </MyGallery>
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
