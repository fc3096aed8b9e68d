<!-- Whether an album's other people see where the user's photos were taken. -->
<script lang="ts">
  import { change } from '../account/session.svelte';
  import { choosePositions } from '../api/client';
  import SavedSwitch from '../ui/SavedSwitch.svelte';
  import { t } from './messages';

  let { albumId, shown }: { albumId: string; shown: boolean } = $props();
</script>

<SavedSwitch
  label={t.showMyPositions}
  hint={t.showMyPositionsHint}
  stored={shown}
  save={(shown) => change(choosePositions(albumId, { shown }))}
/>
