<script lang="ts">
  import { change, session } from '../account/session.svelte';
  import { revertDetails, type MediumSummary } from '../api/client';
  import { Explained } from '../api/explain';
  import { t as library } from '../library/messages';
  import { isMine } from '../library/rights';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import Switch from '../ui/Switch.svelte';
  import { t } from './messages';
  import { readDetails, revise, type Detail } from './revision';

  let { media, close }: { media: MediumSummary[] } & Closable = $props();

  const allFields = ['caption', 'title', 'tags', 'rating', 'label', 'position', 'taken'] as const;
  // Stars and labels are their owner's alone.
  const fields = $derived(allFields.filter((field) => media.every(isMine) || !['rating', 'label'].includes(field)));
  const chosen = $state({
    caption: false,
    title: false,
    tags: false,
    rating: false,
    label: false,
    position: false,
    taken: false,
  });

  /** The server reads the originals in the background. For a short while the page follows that closely. */
  async function followReading() {
    const lookMs = 700;
    const mostLooks = 15;
    for (let looks = 0; looks < mostLooks; looks++) {
      await new Promise((resolve) => setTimeout(resolve, lookMs));
      await change(Promise.resolve());
      if (!session.me?.pending) return;
    }
  }

  async function submit() {
    const details = fields
      .filter((field) => chosen[field])
      .flatMap((field): Detail[] => (field === 'tags' ? ['keywords', 'hierarchy'] : [field]));
    if (!details.length) throw new Explained(t.chooseField);
    const due = (await readDetails(media, details)).filter(({ fromFile = [] }) => fromFile.length < details.length);
    await revise(due, ({ ids }) => revertDetails({ ids, details }), t.reverted);
    if (due.length) void followReading();
    close(true);
  }
</script>

<Dialog title={library.revert} {close}>
  <Form {submit} cancel={close} action={t.revert}>
    <p class="small muted">{t.revertText}</p>
    {#each fields as field (field)}<Switch label={t.fields[field]} bind:checked={chosen[field]} />{/each}
  </Form>
</Dialog>
