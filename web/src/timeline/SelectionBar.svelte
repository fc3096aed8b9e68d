<!-- Takes the title bar's place while anything is selected. -->
<script lang="ts">
  import { CheckCheck, X } from 'lucide';
  import { closeOnBack } from '../shell/router.svelte';
  import { isShortcutFor, offered, type Actions } from '../ui/action';
  import Button from '../ui/Button.svelte';
  import Toolbar from '../ui/Toolbar.svelte';
  import { t } from './messages';
  import type { Selection } from './selection.svelte';

  let { selection, actions }: { selection: Selection; actions: Actions } = $props();

  closeOnBack('selection', () => selection.clear());

  const counted = $derived.by(() => {
    if (selection.allBut !== undefined) return t.allBut(selection.allBut);
    return selection.files > selection.size ? t.selectedFiles(selection.files) : t.selected(selection.size);
  });
  const thenClearing = $derived(
    offered(actions).map((action) => ({
      ...action,
      async run() {
        const chosen = selection;
        if ((await action.run()) !== false) chosen.clear();
      },
    })),
  );
</script>

<svelte:window onkeydown={(event) => event.key === 'Escape' && isShortcutFor(undefined, event) && selection.clear()} />

<section class="row" aria-label={t.selection}>
  <Button icon={X} label={t.clearSelection} onclick={() => selection.clear()} />
  <span class="grow clip" role="status">
    {counted}
  </span>
  <Toolbar actions={[...thenClearing, { label: t.selectAll, icon: CheckCheck, run: () => selection.selectAll() }]} />
</section>

<style>
  section {
    position: fixed;
    inset: 0 0 auto var(--sidebar);
    z-index: 11;
    height: var(--header);
    padding: 0 calc(var(--gutter) - 8px);
    background: var(--accent-soft);
  }
  span {
    font-size: 1.05rem;
    font-weight: 600;
  }
</style>
