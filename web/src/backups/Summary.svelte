<!-- The truth about the backups, in the line with which the admin page opens. -->
<script lang="ts">
  import { ShieldAlert, ShieldCheck } from 'lucide';
  import { untrack } from 'svelte';
  import { session } from '../account/session.svelte';
  import type { BackupStatus } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import { t } from './messages';

  let { status, offerSetUp }: { status: BackupStatus; offerSetUp: boolean } = $props();

  const { lastAt, testedAt, exposure, running, scheduled, problems } = $derived(status);
  const alarming = $derived(!lastAt || !!exposure || problems.length > 0);
  const title = $derived.by(() => {
    if (!lastAt) return running ? t.first : t.none;
    return t.last(momentOf(lastAt), testedAt ? dayOf(testedAt) : undefined);
  });

  function daysAgo(instant: string) {
    const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
    return Math.round((midnight(new Date()) - midnight(new Date(instant))) / 86_400_000);
  }

  function dayOf(instant: string) {
    const days = daysAgo(instant);
    return days === 0 ? t.today : formatInstant(instant, days > 0 && days < 7 ? 'weekday' : 'shortDay');
  }

  function momentOf(instant: string) {
    const days = daysAgo(instant);
    const time = formatInstant(instant, 'time');
    if (days === 0) return time;
    return days === 1 ? t.yesterday(time) : `${dayOf(instant)} ${time}`;
  }

  // The banner goes by the session, which nothing else tells that a problem has begun or ended.
  const codes = $derived(problems.join());
  $effect(() => {
    void codes;
    untrack(() => codes === (session.user.problems ?? []).join() || session.reload());
  });
</script>

<div>
  <Item icon={alarming ? ShieldAlert : ShieldCheck} {alarming} {title} facts={[exposure && t.exposures[exposure]]}>
    {#if offerSetUp && !scheduled && !lastAt}<Button href="/admin?tab=backups">{t.setUp}</Button>{/if}
  </Item>
</div>

<style>
  div {
    display: grid;
    align-items: center;
    max-width: 900px;
    min-height: 48px;
    margin-bottom: 12px;
  }
</style>
