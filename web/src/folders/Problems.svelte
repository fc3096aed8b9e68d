<!-- What a scan left as it was, and why. -->
<script lang="ts">
  import type { ScanReport } from '../api/client';
  import { t } from './messages';

  let { scan, open }: { scan: ScanReport; open: boolean } = $props();
  const named = $derived(scan.problems ?? []);
</script>

<details class="small" {open}>
  <summary>{t.problems(scan.problemCount)}</summary>
  <ul>
    {#each named as { path, code, detail }, at (at)}
      <li>
        {#if path !== '.'}<p>{path}</p>{/if}
        <p class="muted">
          {t.causes[code] ?? t.otherCause}
          {#if detail}<samp lang="en">({detail})</samp>{/if}
        </p>
      </li>
    {/each}
    {#if scan.problemCount > named.length}
      <li class="muted">{t.moreProblems(scan.problemCount - named.length)}</li>
    {/if}
  </ul>
</details>

<style>
  summary {
    padding: 4px 0;
    cursor: pointer;
  }
  li {
    margin: 6px 0 0 16px;
    overflow-wrap: anywhere;
  }
</style>
