<!-- A person to choose from a list. -->
<script lang="ts">
  import type { Person } from '../api/client';
  import { ignoreSecondTap } from '../ui/taps';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { nameOf } from './people';
  import Portrait from './Portrait.svelte';

  let { person, choose }: { person: Person; choose: () => unknown } = $props();

  function onclick(event: MouseEvent) {
    ignoreSecondTap(event);
    attempt(choose);
  }
</script>

<button type="button" class="row" {onclick}>
  <span class="face"><Portrait portrait={person.portrait} /></span>
  <span class="clip grow">{nameOf(person)}</span>
  <span class="small muted">{t.photos(person.count)}</span>
</button>

<style>
  button {
    gap: 12px;
    width: 100%;
    padding: 6px 8px;
    border-radius: var(--radius);
    outline-offset: -2px;
    text-align: left;
    &:hover {
      background: var(--hover);
    }
  }
  .face {
    flex: none;
    width: 44px;
  }
</style>
