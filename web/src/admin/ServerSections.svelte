<script lang="ts">
  import { CircleAlert, CircleCheck, Clock, ImageOff, ShieldAlert, ShieldCheck } from 'lucide';
  import {
    getOverview,
    listDeadLetters,
    listFailures,
    listFindings,
    renderAgain,
    retryDeadLetters,
    type Queued,
  } from '../api/client';
  import { explainFailure } from '../failure/explain';
  import { formatBytes, formatInstant, formatNumber } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import Button from '../ui/Button.svelte';
  import { confirm } from '../ui/dialogs.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Section from '../ui/Section.svelte';
  import { toast } from '../ui/toasts.svelte';
  import FindingsSection from './FindingsSection.svelte';
  import Logged from './Logged.svelte';
  import { t } from './messages';
  import RecognitionSection from './RecognitionSection.svelte';

  const load = () => Promise.all([getOverview(), listFailures(), listDeadLetters({ limit: 20 }), listFindings()]);

  /** "HEIC" for image/heic, "CR3" for image/x-canon-cr3. */
  const formatOf = (mime: string) => /^(?:image|video)\/(?:.*[-.])?(\w+)$/.exec(mime)?.[1]?.toUpperCase();

  async function queue(work: Promise<Queued>, reload: () => Promise<void>) {
    toast(t.queued((await work).queued));
    await reload();
  }

  function renderAll(count: number, reload: () => Promise<void>) {
    const run = () => queue(renderAgain({ media: 'all' }), reload);
    return confirm({ title: t.renderAllTitle, text: t.renderAllText(count), action: t.renderAll, run });
  }
</script>

<Loaded {load} gauge>
  {#snippet children(
    [{ users, media, processing, storage, queues, pending, stages, unconfined }, failures, letters, findings],
    reload,
  )}
    {const dead = $derived(queues.reduce((sum, { dead }) => sum + dead, 0))}
    <Section title={t.totals}>
      <dl>
        {@render figure(t.users, formatNumber(users))}
        {@render figure(t.media, formatNumber(media))}
        {@render figure(t.processing, formatNumber(processing))}
        {@render figure(t.used, formatBytes(storage.usedBytes))}
        {@render figure(t.reserved, formatBytes(storage.reservedBytes))}
        {@render figure(t.promised, formatBytes(storage.limitBytes))}
      </dl>
    </Section>

    <FindingsSection {findings} />

    <Section title={t.confinement} text={t.confinementText}>
      {#if unconfined?.length}
        <Item alarming icon={ShieldAlert} title={t.unconfined} facts={[t.lacks(unconfined.join(', '))]} />
      {:else}
        <Item icon={ShieldCheck} title={t.confined} />
      {/if}
    </Section>

    <RecognitionSection />

    <Section title={t.stages} text={t.stagesText(pending)}>
      {#each stages as { name, waiting, blocked, refused } (name)}
        <Item
          icon={blocked ? CircleAlert : waiting ? Clock : CircleCheck}
          alarming={blocked > 0}
          title={t.stageNames[name] ?? t.otherWork}
          facts={[
            waiting ? t.waiting(waiting) : t.idle,
            blocked > 0 && t.blocked(blocked),
            refused > 0 && t.refused(refused),
          ]}
        />
      {/each}
    </Section>

    <Section title={t.queues}>
      {#each queues as { name, waiting, oldestAt } (name)}
        <Item
          icon={waiting ? Clock : CircleCheck}
          title={t.queueNames[name] ?? t.otherWork}
          facts={[waiting ? t.waiting(waiting) : t.idle, oldestAt && t.since(formatInstant(oldestAt))]}
        />
      {/each}
    </Section>

    <Section title={t.failures} text={t.failuresText}>
      {#each failures.items as { code, blocked, cause, mime, count, owners, latestAt }, index (index)}
        <Item
          icon={blocked ? CircleAlert : ImageOff}
          alarming={blocked}
          title={explainFailure(code)}
          facts={[t.files(count), t.owners(owners), formatOf(mime), formatInstant(latestAt), blocked && t.triedAgain]}
        />
        <Logged text={cause} />
      {:else}
        <p class="muted">{t.noFailures}</p>
      {/each}
      <div class="row buttons">
        {#if failures.items.length}<Button onclick={() => queue(renderAgain({ media: 'failed' }), reload)}>
            {t.renderFailed}
          </Button>{/if}
        <Button onclick={() => renderAll(media, reload)}>{t.renderAll}</Button>
      </div>
    </Section>

    <Section title={t.deadLetters} text={t.deadLettersText}>
      {#each letters.items as { id, topic, error, attempts, deadAt } (id)}
        <Item
          icon={CircleAlert}
          title={t.topics[topic] ?? t.otherWork}
          facts={[t.attempts(attempts), formatInstant(deadAt)]}
        >
          <Button kind="quiet" onclick={() => queue(retryDeadLetters({ ids: [id] }), reload)}>{t.retry}</Button>
        </Item>
        <Logged text={error} />
      {:else}
        <p class="muted">{t.noDeadLetters}</p>
      {/each}
      {#if dead > 1}<div>
          <Button onclick={() => queue(retryDeadLetters({}), reload)}>{t.retryAll(dead)}</Button>
        </div>{/if}
    </Section>
  {/snippet}
</Loaded>

{#snippet figure(label: string, value: string)}
  <div>
    <dt class="small muted">{label}</dt>
    <dd>{value}</dd>
  </div>
{/snippet}

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(2, 1fr);
    gap: 16px;
    @media (width >= 600px) {
      grid-template-columns: repeat(3, 1fr);
    }
  }
  dd {
    font-size: 1.4rem;
    font-weight: 600;
    letter-spacing: -0.02em;
  }
  .buttons {
    flex-wrap: wrap;
  }
</style>
