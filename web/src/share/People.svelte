<script lang="ts">
  import { LogOut } from 'lucide';
  import { untrack } from 'svelte';
  import EmailField from '../account/EmailField.svelte';
  import { change, session } from '../account/session.svelte';
  import { inviteMember, listMembers, type Album, type NewMember } from '../api/client';
  import Button from '../ui/Button.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Select from '../ui/Select.svelte';
  import { needsInside } from './inside';
  import InsideSwitch from './InsideSwitch.svelte';
  import { insist, leave } from './membership';
  import { t } from './messages';
  import Person from './Person.svelte';
  import PositionSwitch from './PositionSwitch.svelte';

  let { album }: { album: Album } = $props();

  const albumId = $derived(album.id);
  const owned = $derived(album.role === 'owner');
  const draft = $state<NewMember>({ email: '', role: 'contributor' });
  let includeInside = $state(untrack(() => needsInside(album)));
  const roles = $derived((['contributor', 'viewer'] as const).map((role) => [role, t.roles[role]] as const));

  function load() {
    void session.revision;
    return listMembers(albumId);
  }

  async function invite() {
    await change(insist(() => inviteMember(albumId, { ...draft, includeInside })));
    draft.email = '';
  }
</script>

<section class={['stack', { owned }]} aria-label={t.people}>
  {#if owned}
    <div>
      <h3>{t.people}</h3>
      <p class="small muted">{t.peopleText}</p>
    </div>
    <Form submit={invite} action={t.invite}>
      <EmailField label={t.email} bind:value={draft.email} />
      <Select label={t.role} options={roles} bind:value={draft.role} />
    </Form>
    <InsideSwitch {albumId} bind:checked={includeInside} />
  {/if}
  <Loaded {load} gauge>
    {#snippet children({ items, version, above }, reload)}
      {const me = $derived(items.find(({ userId }) => userId === session.me?.id))}
      <ul class="stack">
        {#each items as member (member.userId)}<Person {albumId} {member} {version} {owned} {reload} />{/each}
      </ul>
      {#if above}<p class="small muted">{t.seenAbove(above.join(', '))}</p>{/if}
      {#if me && items.length > 1}<PositionSwitch {albumId} shown={!!me.showsPositions} />{/if}
    {/snippet}
  </Loaded>
  {#if !owned}
    {#if album.linkCount}<p class="small muted">{t.alsoLinked}</p>{/if}
    {#if !album.inherited}<div><Button icon={LogOut} onclick={() => leave(album)}>{t.leave}</Button></div>{/if}
  {/if}
</section>

<style>
  section,
  ul {
    gap: 12px;
  }
  .owned {
    padding-top: 16px;
    border-top: 1px solid var(--line);
  }
  /* The form on one line, with the reason of a failure under it. */
  section :global(form) {
    grid-template-columns: minmax(0, 1fr) 140px auto;
    gap: 8px;
    align-items: end;
    @media (width < 600px) {
      grid-template-columns: minmax(0, 1fr) auto;
      > :global(:first-child) {
        grid-column: 1 / -1;
      }
    }
    > :global([role='alert']) {
      order: 1;
      grid-column: 1 / -1;
    }
  }
</style>
