<!-- Chooses between mine, theirs and both, in a page's title bar. It is nothing for someone who has only their own. -->
<script lang="ts">
  import { Check, ChevronDown, HeartHandshake, UserRound, UsersRound } from 'lucide';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import Menu from '../ui/Menu.svelte';
  import { t } from './messages';
  import { choices, whose } from './whose.svelte';

  const icons = { both: UsersRound, mine: UserRound, theirs: HeartHandshake };
  const shown = $derived(t.choices[whose.choice]);
  const actions = $derived(
    choices.map((choice) => ({
      label: t.choices[choice],
      icon: choice === whose.choice ? Check : icons[choice],
      run: () => whose.choose(choice),
    })),
  );
</script>

{#if whose.offered}
  <div class={{ narrowed: whose.choice !== 'both' }}>
    <Menu label={t.whose} {actions}>
      {#snippet trigger(opener)}
        <Button kind="quiet" icon={icons[whose.choice]} aria-label={t.chosen(shown)} title={t.whose} {...opener}>
          <span class="row words">{shown}<Icon icon={ChevronDown} size={16} /></span>
        </Button>
      {/snippet}
    </Menu>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex: none;
    > :global(.button) {
      min-width: 40px;
      padding: 0 11px;
    }
  }
  /* It stands out while some photos are left out, also where there is no room for the word. */
  .narrowed > :global(.button) {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .words {
    gap: 2px;
  }
  @media (width < 600px) {
    .words {
      display: none;
    }
  }
</style>
