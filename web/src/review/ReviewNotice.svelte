<!-- Stays above every page after a restore, until the user has reviewed what they share. -->
<script lang="ts">
  import { History } from 'lucide';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import { t } from './messages';
</script>

<div class="row" role="status">
  <Icon icon={History} size={22} />
  <p class="grow">{t.notice}</p>
  <Button kind="primary" href="/review">{t.review}</Button>
</div>

<style>
  div {
    gap: 14px;
    padding: 12px var(--gutter);
    background: var(--accent-soft);
  }
</style>
