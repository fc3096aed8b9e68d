<script lang="ts">
  import type { Me } from '../api/client';
  import { formatBytes } from '../i18n/format';
  import Meter from '../ui/Meter.svelte';
  import { t } from './messages';

  let { user }: { user: Me } = $props();
  const { storage, diskFreeBytes } = $derived(user);
  const taken = $derived(storage.usedBytes + storage.reservedBytes);
  // Without a quota the disk is the limit, and a store that is no disk has none.
  const limit = $derived(diskFreeBytes === undefined ? storage.limitBytes : storage.usedBytes + diskFreeBytes);
</script>

<div>
  {#if storage.unlimited && diskFreeBytes === undefined}
    <p class="small muted">{t.storageUsed(formatBytes(storage.usedBytes))}</p>
  {:else}
    <Meter label={t.storage} value={taken} max={limit} warn={taken > 0.9 * limit} />
    <p class="small muted">{t.storageUse(formatBytes(storage.usedBytes), formatBytes(limit))}</p>
  {/if}
</div>

<style>
  p {
    margin-top: 8px;
  }
</style>
