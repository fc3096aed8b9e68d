<!-- All of the user's partnerships, which the shell keeps fresh. -->
<script lang="ts">
  import Pending from '../ui/Pending.svelte';
  import { partners } from './partners.svelte';
  import PartnerSection from './PartnerSection.svelte';
</script>

{#if partners.all}
  {#each partners.all as partner (partner.userId)}<PartnerSection {partner} />{/each}
{:else}
  <Pending error={partners.failure} retry={() => partners.reload()} />
{/if}
