<!-- Stays above an admin's pages while something is wrong with the backups, an original or a disk. -->
<script lang="ts">
  import { TriangleAlert } from 'lucide';
  import { session } from '../account/session.svelte';
  import { router } from '../shell/router.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';

  const text = $derived((session.user.problems ?? []).map((code) => t.problems[code] ?? t.otherProblem).join(' '));
  const onTheirPage = $derived(router.path === '/admin' && router.query.get('tab') === 'backups');
</script>

{#if !onTheirPage}
  <Banner icon={TriangleAlert} {text}>
    <Button kind="primary" href="/admin?tab=backups">{t.details}</Button>
  </Banner>
{/if}
