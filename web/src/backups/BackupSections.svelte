<script lang="ts">
  import { Cloud, HardDrive, TriangleAlert, Wrench } from 'lucide';
  import Logged from '../admin/Logged.svelte';
  import { backUpNow, chooseBackupPlace, type BackupStatus } from '../api/client';
  import { explainProblem } from '../api/explain';
  import { formatInstant } from '../i18n/format';
  import { confirmed } from '../security/confirmed';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm, openDialog } from '../ui/dialogs.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';
  import NotificationsSection from './NotificationsSection.svelte';

  let { status, reload }: { status: BackupStatus; reload: () => Promise<void> } = $props();

  const { place, fixed, failure, problems, running, nextAt, mendedAt } = $derived(status);
  const placeIsFixed = $derived(fixed.includes('place'));

  const choose = () => openDialog(import('./PlaceDialog.svelte'), { status }).then(reload);

  function startOver() {
    const run = () => confirmed(() => backUpNow({ startOver: true }));
    return confirm({ title: t.startOverTitle, text: t.startOverText, action: t.startOver, run }).then(reload);
  }

  function turnOff() {
    const run = () => confirmed(() => chooseBackupPlace({}));
    return confirm({ title: t.turnOffTitle, text: t.turnOffText, action: t.turnOff, run }).then(reload);
  }
</script>

{#if problems.length}
  <Section title={t.attention}>
    {#each problems as code (code)}
      {const cause = $derived(['backup_failed', 'backup_paused'].includes(code) ? failure : undefined)}
      <Item
        alarming
        icon={TriangleAlert}
        title={t.problems[code] ?? t.otherProblem}
        facts={cause ? [cause.at && formatInstant(cause.at), explainProblem(cause)] : [t.advice[code]]}
      >
        {#if cause?.code === 'backup_place_away'}<Button onclick={startOver}>{t.startOver}</Button>{/if}
      </Item>
      {#if cause?.at}<Logged text={cause.detail} />{/if}
    {/each}
  </Section>
{/if}

<Section title={t.title} text={t.text(status.keptDays, status.keptWeeks, status.keptMonths)}>
  {#if place}
    <Item
      icon={place.startsWith('s3://') ? Cloud : HardDrive}
      title={place}
      facts={[
        status.encrypted ? t.encrypted : t.clear,
        placeIsFixed && t.fixed,
        running ? t.running : nextAt && t.next(formatInstant(nextAt)),
      ]}
    />
    {#if mendedAt}<Item icon={Wrench} title={t.mended(status.mended)} facts={[formatInstant(mendedAt)]} />{/if}
    <div class="row buttons">
      <Button kind="primary" busy={running} onclick={() => backUpNow({}).then(reload)}>{t.backUpNow}</Button>
      {#if !placeIsFixed || !fixed.includes('passphrase')}<Button onclick={choose}>{t.change}</Button>{/if}
      {#if !placeIsFixed}<Button kind="quiet" onclick={turnOff}>{t.turnOff}</Button>{/if}
    </div>
  {:else}
    <Item icon={HardDrive} title={t.noPlace} facts={[t.noPlaceText]}>
      <Button kind="primary" onclick={choose}>{t.choose}</Button>
    </Item>
  {/if}
</Section>

<NotificationsSection {status} {reload} />

<style>
  .buttons {
    flex-wrap: wrap;
  }
</style>
