<script lang="ts">
  import { AtSign, Ban, CircleCheck, HardDrive, KeyRound, Shield, ShieldOff, Trash2 } from 'lucide';
  import { change, session } from '../account/session.svelte';
  import { createPasswordReset, previewDeleteUser, updateUser, type ManagedUser, type UserChange } from '../api/client';
  import { formatBytes, formatInstant, joinFacts } from '../i18n/format';
  import { confirmed } from '../security/confirmed';
  import { t as security } from '../security/messages';
  import { showSecret } from '../security/secrets';
  import type { Actions } from '../ui/action';
  import { confirm, openDialog, type Question } from '../ui/dialogs.svelte';
  import Menu from '../ui/Menu.svelte';
  import Meter from '../ui/Meter.svelte';
  import { t } from './messages';

  let { user, reload }: { user: ManagedUser; reload: () => void } = $props();

  const { name, email, storage, presence } = $derived(user);
  const own = $derived(user.id === session.user.id);
  const badges = $derived(
    [own && t.you, user.admin && t.admin, user.totp && t.totp, user.disabled && t.disabled].filter(Boolean),
  );
  const seen = $derived(
    presence.active ? t.active : presence.lastSeenAt && t.lastSeen(formatInstant(presence.lastSeenAt)),
  );

  function update(fields: UserChange, question?: Question) {
    const run = () => confirmed(() => change(updateUser(user.id, fields))).finally(reload);
    return question ? confirm({ ...question, run }) : run();
  }

  async function reset() {
    const offer = await confirmed(() => createPasswordReset(user.id));
    if (!offer) return;
    const secret = `${location.origin}/reset#${offer.result.token}`;
    await showSecret({ title: t.reset, text: t.resetText(email), label: t.link, secret });
  }

  async function correctEmail() {
    const save = (fields: UserChange) => updateUser(user.id, fields);
    await openDialog(import('../security/EmailDialog.svelte'), { current: () => email, save }).then(reload);
  }

  async function remove() {
    const losses = await previewDeleteUser(user.id);
    await openDialog(import('./DeleteUserDialog.svelte'), { user, losses }).then(reload);
  }

  const actions: Actions = $derived([
    {
      label: t.changeQuota,
      icon: HardDrive,
      run: () => openDialog(import('./QuotaDialog.svelte'), { current: () => user }).then(reload),
    },
    { label: security.changeEmail, icon: AtSign, run: correctEmail },
    !own && { label: t.reset, icon: KeyRound, run: reset },
    user.admin
      ? {
          label: t.demote,
          icon: ShieldOff,
          run: () => update({ admin: false }, { title: t.demoteTitle(name), text: t.demoteText, action: t.demote }),
        }
      : {
          label: t.promote,
          icon: Shield,
          run: () => update({ admin: true }, { title: t.promoteTitle(name), text: t.promoteText, action: t.promote }),
        },
    user.disabled && { label: t.enable, icon: CircleCheck, run: () => update({ disabled: false }) },
    !user.disabled &&
      !own && {
        label: t.disable,
        icon: Ban,
        run: () =>
          update(
            { disabled: true },
            { title: t.disableTitle(name), text: t.disableText, action: t.disable, danger: true },
          ),
      },
    !own && { label: t.delete, icon: Trash2, danger: true, run: remove },
  ]);
</script>

<li class="row">
  <div class="grow about">
    <p class="row name">
      <strong>{name}</strong>
      {#each badges as badge (badge)}<span class={['badge', badge === t.disabled && 'warning']}>{badge}</span>{/each}
    </p>
    <p class="small muted">{joinFacts([email, seen])}</p>
    <div class="row small muted">
      {#if storage.unlimited}
        {joinFacts([formatBytes(storage.usedBytes), t.noQuota])}
      {:else}
        <div class="meter">
          <Meter
            label={t.storageOf(name)}
            value={storage.usedBytes}
            max={storage.limitBytes}
            warn={storage.usedBytes >= storage.limitBytes}
          />
        </div>
        {t.usedOf(formatBytes(storage.usedBytes), formatBytes(storage.limitBytes))}
      {/if}
    </div>
  </div>
  <Menu {actions} label={t.manage(email)} />
</li>

<style>
  li:not(:first-child) {
    padding-top: 16px;
    border-top: 1px solid var(--line);
  }
  .about {
    display: grid;
    gap: 3px;
  }
  .name {
    flex-wrap: wrap;
    gap: 2px 6px;
  }
  strong {
    font-weight: 550;
  }
  .badge {
    padding: 1px 8px;
    border-radius: 10px;
    background: var(--sunken);
    font-size: 0.78rem;
  }
  .warning {
    color: var(--danger);
  }
  .meter {
    width: min(35%, 160px);
  }
</style>
