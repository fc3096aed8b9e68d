<!-- Stays above every page after a restore, until the user has reviewed what they share. -->
<script lang="ts">
  import { History } from 'lucide';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';
</script>

<Banner icon={History} text={t.notice}>
  <Button kind="primary" href="/review">{t.review}</Button>
</Banner>
