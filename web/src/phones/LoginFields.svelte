<script lang="ts">
  import CopyField from '../security/CopyField.svelte';
  import { t } from './messages';

  let { address, username, password }: { address: string; username: string; password: string } = $props();
</script>

<CopyField label={t.address} value={address} />
<CopyField label={t.username} value={username} />
<CopyField label={t.password} value={password} />
