<!-- The frame around a signed-in user's pages: a sidebar, or tabs on a phone. -->
<script lang="ts">
  import { Ellipsis } from 'lucide';
  import type { Snippet } from 'svelte';
  import { session } from '../account/session.svelte';
  import { withMessages } from '../i18n/catalogue.svelte';
  import { unread } from '../news/unread.svelte';
  import { partners } from '../partners/partners.svelte';
  import { invitations } from '../share/invitations.svelte';
  import { isShortcutFor } from '../ui/action';
  import { openDialog } from '../ui/dialogs.svelte';
  import Icon from '../ui/Icon.svelte';
  import Menu from '../ui/Menu.svelte';
  import { t as ui } from '../ui/messages';
  import { attempt } from '../ui/toasts.svelte';
  import { libraryTarget } from '../upload/target';
  import { acceptUploads } from '../upload/uploads.svelte';
  import Brand from './Brand.svelte';
  import { t } from './messages';
  import { destinations, type Destination } from './navigation';
  import { router } from './router.svelte';
  import StorageMeter from './StorageMeter.svelte';

  let { children }: { children: Snippet } = $props();

  const others = $derived(destinations().filter(({ group }) => group !== 'main'));
  const mustReview = $derived(!!session.user.restoredAt && router.path !== '/review');
  const isCurrent = ({ href }: Destination) => router.path === href || router.path.startsWith(`${href}/`);

  acceptUploads(() => libraryTarget());
  $effect(() => invitations.keepFresh());
  $effect(() => partners.keepFresh());
  $effect(() => unread.keepFresh());

  function onkeydown(event: KeyboardEvent) {
    if (!['/', '?'].includes(event.key) || !isShortcutFor(undefined, event)) return;
    event.preventDefault();
    if (event.key === '/') router.go('/search');
    else attempt(() => openDialog(import('../shortcuts/ShortcutsDialog.svelte'), {}));
  }
</script>

<svelte:window {onkeydown} />

{#snippet links(group: Destination['group'])}
  <div class={[group, group !== 'main' && 'wide-only']}>
    {#each destinations().filter((destination) => destination.group === group) as destination (destination.href)}
      <a class="item" href={destination.href} aria-current={isCurrent(destination) ? 'page' : undefined}>
        <span class="icon"><Icon icon={destination.icon} /></span>{destination.label}
        {#if destination.waiting}<span class="waiting">{destination.waiting}</span>{/if}
      </a>
    {/each}
  </div>
{/snippet}

<button class="skip" onclick={() => document.querySelector('main')?.focus()}>{t.skip}</button>
<nav class="shell-navigation" aria-label={t.navigation}>
  <a class="brand wide-only" href="/"><Brand /></a>
  {@render links('main')}
  {@render links('shelves')}
  {@render links('account')}
  <div class="more narrow-only">
    <Menu actions={others.map(({ label, icon, href }) => ({ label, icon, run: () => router.go(href) }))}>
      {#snippet trigger(attributes)}
        <button class={['item', { current: others.some(isCurrent) }]} {...attributes}>
          <span class="icon"><Icon icon={Ellipsis} /></span>{ui.more}
        </button>
      {/snippet}
    </Menu>
  </div>
  <div class="storage wide-only"><StorageMeter user={session.user} /></div>
</nav>
<main tabindex="-1">
  {#if mustReview}
    {#await withMessages(import('../review/ReviewNotice.svelte')) then { default: ReviewNotice }}<ReviewNotice
      />{/await}
  {/if}
  {#if session.user.problems?.length}
    {#await withMessages(import('../backups/ProblemNotice.svelte')) then { default: ProblemNotice }}<ProblemNotice
      />{/await}
  {/if}
  {#if session.user.silentDevices > 0}
    {#await withMessages(import('../phones/SilentNotice.svelte')) then { default: SilentNotice }}<SilentNotice
      />{/await}
  {/if}
  {@render children()}
</main>

<style>
  main {
    margin-left: var(--sidebar);
    padding-bottom: var(--tabs);
  }
  .skip {
    position: fixed;
    top: 12px;
    left: 12px;
    z-index: 50;
    padding: 10px 16px;
    border-radius: var(--radius);
    background: var(--raised);
    &:not(:focus) {
      translate: 0 -80px;
    }
  }
  nav {
    position: fixed;
    z-index: 20;
    display: flex;
    background: var(--page);
  }
  .waiting {
    min-width: 18px;
    margin-left: auto;
    padding: 0 5px;
    border-radius: 9px;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 0.74rem;
    line-height: 18px;
    text-align: center;
    @media (width < 760px) {
      position: absolute;
      top: 4px;
      left: calc(50% + 6px);
    }
  }
  .item {
    position: relative;
    display: flex;
    align-items: center;
    color: var(--muted);
    font-weight: 520;
    outline-offset: -2px;
  }
  @media (width >= 760px) {
    :global(:root:has(.shell-navigation)) {
      --sidebar: 224px;
    }
    nav {
      inset: 0 auto 0 0;
      flex-direction: column;
      width: var(--sidebar);
      padding: 0 12px 20px;
      overflow-y: auto;
      border-right: 1px solid var(--line);
    }
    .brand {
      display: flex;
      flex: none;
      height: var(--header);
      padding: 0 9px;
      outline-offset: -8px;
    }
    .shelves {
      margin-top: 12px;
      padding-top: 12px;
      border-top: 1px solid var(--line);
    }
    .account {
      margin-top: auto;
      padding-top: 12px;
    }
    .storage {
      padding: 14px 14px 0;
    }
    .item {
      gap: 14px;
      height: 40px;
      margin-bottom: 2px;
      padding: 0 14px;
      border-radius: var(--radius);
      &:hover {
        background: var(--hover);
      }
      &[aria-current] {
        background: var(--accent-soft);
        color: var(--accent);
      }
    }
  }
  @media (width < 760px) {
    :global(:root:has(.shell-navigation)) {
      --tabs: calc(60px + env(safe-area-inset-bottom));
    }
    nav {
      inset: auto 0 0;
      height: var(--tabs);
      padding: 0 4px env(safe-area-inset-bottom);
      border-top: 1px solid var(--line);
    }
    .main,
    .more {
      display: contents;
    }
    .item {
      flex: 1;
      flex-direction: column;
      justify-content: center;
      gap: 1px;
      font-size: 0.74rem;
      &[aria-current],
      &.current {
        color: var(--accent);
        .icon {
          background: var(--accent-soft);
        }
      }
    }
    .icon {
      padding: 4px 16px;
      border-radius: 14px;
    }
  }
</style>
