<script lang="ts">
  import { session } from '../account/session.svelte';
  import { formatBytes } from '../i18n/format';
  import { t as shell } from '../shell/messages';
  import StorageMeter from '../shell/StorageMeter.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';

  const { storage, diskFreeBytes } = $derived(session.user);
  const leftOfQuota = $derived(Math.max(0, storage.limitBytes - storage.usedBytes - storage.reservedBytes));
  const free = $derived(storage.unlimited ? diskFreeBytes : leftOfQuota);
</script>

<Section title={shell.storage} text={t.storageText}>
  {#if free !== undefined}<h3>{t.free(formatBytes(free))}</h3>{/if}
  <StorageMeter user={session.user} />
  {#if storage.reservedBytes}<p class="small muted">{t.reserved(formatBytes(storage.reservedBytes))}</p>{/if}
</Section>
