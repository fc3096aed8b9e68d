<!-- What the text in a field may be completed to. -->
<script lang="ts" generics="Offer">
  import { t } from './messages';

  interface Props {
    offers: Offer[];
    labelOf: (offer: Offer) => string;
    take: (offer: Offer) => void;
  }
  let { offers, labelOf, take }: Props = $props();
</script>

{#if offers.length}
  <ul aria-label={t.suggestions}>
    {#each offers as offer (offer)}
      <li><button type="button" class="clip" onclick={() => take(offer)}>{labelOf(offer)}</button></li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    min-width: 0;
    border-radius: 10px;
    background: var(--sunken);
  }
  button {
    display: block;
    width: 100%;
    min-height: 40px;
    padding: 0 14px;
    border-radius: 10px;
    text-align: start;
    &:hover {
      background: var(--hover);
    }
  }
</style>
