<script lang="ts">
  import { CircleCheck, TriangleAlert } from 'lucide';
  import type { Findings } from '../api/client';
  import { formatInstant } from '../i18n/format';
  import Item from '../security/Item.svelte';
  import Section from '../ui/Section.svelte';
  import { t } from './messages';

  let { findings }: { findings: Findings } = $props();

  const checked = $derived(findings.checkedAt ? t.checked(formatInstant(findings.checkedAt)) : t.neverChecked);
  // The catalogue names the kinds worst first.
  const kinds = $derived(
    Object.keys({ ...t.findingKinds, ...findings.counts }).filter((kind) => findings.counts[kind]),
  );
</script>

<Section title={t.findings} text={t.findingsText}>
  {#each kinds as kind (kind)}
    <Item
      alarming
      icon={TriangleAlert}
      title={t.findingKinds[kind] ?? t.otherFinding}
      facts={[t.cases(findings.counts[kind] ?? 0)]}
    />
  {:else}
    <Item icon={CircleCheck} title={t.noFindings} facts={[checked]} />
  {/each}
  {#if kinds.length}<p class="small muted">{t.findingsAdvice}<br />{checked}</p>{/if}
</Section>
