<script lang="ts">
  import { Crown, Eye, FolderTree, ImagePlus, UserMinus } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { albums } from '../albums/albums.svelte';
  import { removeMember, updateMember, type Member } from '../api/client';
  import { formatInstant, joinFacts } from '../i18n/format';
  import type { Actions } from '../ui/action';
  import { openDialog } from '../ui/dialogs.svelte';
  import Menu from '../ui/Menu.svelte';
  import { handOver, remove } from './membership';
  import { t } from './messages';

  interface Props {
    albumId: string;
    member: Member;
    /** Of the list that the user is looking at. */
    version: number;
    owned: boolean;
    reload: () => void;
  }
  let { albumId, member, version, owned, reload }: Props = $props();

  const { userId, name, role, invited } = $derived(member);
  const otherRole = $derived(role === 'viewer' ? 'contributor' : 'viewer');
  const status = $derived.by(() => {
    if (invited) return t.invited;
    if (userId === session.me?.id) return '';
    return member.active ? t.activeNow : member.lastSeenAt && t.lastSeen(formatInstant(member.lastSeenAt));
  });

  // These two ask nothing, so they hold only for the list as the user saw it. If that has changed, they see the new one.
  const changeRole = () => change(updateMember(albumId, userId, { role: otherRole, version })).finally(reload);
  const withdraw = () => change(removeMember(albumId, userId, { version })).finally(reload);

  function chooseInside() {
    const settings = { role: role === 'viewer' ? 'viewer' : 'contributor', version } as const;
    const choose = (includeInside: boolean) =>
      change(updateMember(albumId, userId, { ...settings, includeInside })).finally(reload);
    return openDialog(import('./MemberInsideDialog.svelte'), { albumId, member, choose });
  }

  const holdsAlbums = $derived(member.includeInside || albums.childrenOf(albumId).length > 0);
  const actions = $derived<Actions>([
    { label: t.becomes[otherRole], icon: otherRole === 'viewer' ? Eye : ImagePlus, run: changeRole },
    holdsAlbums && { label: t.chooseInside, icon: FolderTree, run: chooseInside },
    !invited && { label: t.handOver, icon: Crown, run: () => handOver(albumId, member) },
    invited && { label: t.withdraw, icon: UserMinus, danger: true, run: withdraw },
    !invited && { label: t.remove, icon: UserMinus, danger: true, run: () => remove(albumId, userId) },
  ]);
</script>

<li class="row">
  <span class={['initial', { active: member.active, invited }]} aria-hidden="true">{[...name][0]}</span>
  <div class="grow">
    <p class="clip">{userId === session.me?.id ? t.you(name) : name}</p>
    <p class="small muted">
      {joinFacts([
        status,
        member.email,
        member.includeInside && t.withInside,
        member.showsPositions && t.showsPositions,
      ])}
    </p>
  </div>
  <span class="small muted role">{t.roles[role]}</span>
  {#if owned && role !== 'owner'}<Menu {actions} label={t.optionsFor(name)} />{/if}
</li>

<style>
  .initial {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: 38px;
    height: 38px;
    margin-right: 4px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
    text-transform: uppercase;
  }
  .invited {
    background: var(--sunken);
    color: var(--muted);
  }
  .active::after {
    content: '';
    position: absolute;
    inset: auto -2px -2px auto;
    width: 10px;
    height: 10px;
    border: 2px solid var(--raised);
    border-radius: 50%;
    background: var(--good);
  }
  .role {
    flex: none;
    &:last-child {
      margin-right: 12px;
    }
  }
</style>
