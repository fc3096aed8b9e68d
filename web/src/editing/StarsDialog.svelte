<script lang="ts">
  import { Star } from 'lucide';
  import type { MediumSummary } from '../api/client';
  import { edit } from '../library/actions';
  import { t as library } from '../library/messages';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import { t } from './messages';
  import { readDetails, revise } from './revision';

  let { media, close }: { media: MediumSummary[] } & Closable = $props();

  /** The stars that the pointer or the focus is on, or that are being saved. */
  let lit = $state(0);
  let busy = $state(false);

  async function give(rating: number) {
    lit = rating;
    busy = true;
    try {
      const due = (await readDetails(media, ['rating'])).filter((details) => details.rating !== rating);
      await revise(due, edit({ rating }), t.starsChanged);
    } finally {
      busy = false;
    }
    close(true);
  }
</script>

<Dialog title={library.giveStars} {close} {busy}>
  <div class="row">
    {#each [1, 2, 3, 4, 5] as rating (rating)}
      <Button
        icon={Star}
        label={t.stars(rating)}
        filled={rating <= lit}
        {busy}
        onpointerenter={() => busy || (lit = rating)}
        onfocus={() => busy || (lit = rating)}
        onclick={() => give(rating)}
      />
    {/each}
    <span class="grow"></span>
    <Button {busy} onclick={() => give(0)}>{t.stars(0)}</Button>
  </div>
</Dialog>

<style>
  div {
    flex-wrap: wrap;
    gap: 0;
  }
</style>
