<script lang="ts">
  import { previewDeleteMe } from '../api/client';
  import Button from '../ui/Button.svelte';
  import { openDialog } from '../ui/dialogs.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';

  async function ask() {
    const departure = await previewDeleteMe();
    await openDialog(import('./DeleteAccountDialog.svelte'), { departure });
  }
</script>

<Section title={t.leaving}>
  <div class="row">
    <p class="grow muted">{t.deleteText}</p>
    <Button onclick={ask}>{t.deleteAccount}</Button>
  </div>
</Section>

<style>
  div {
    flex-wrap: wrap;
    gap: 16px;
    > :global(button) {
      color: var(--danger);
    }
  }
  p {
    min-width: 240px;
  }
</style>
