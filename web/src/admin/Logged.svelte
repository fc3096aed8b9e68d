<!-- The server's own words for a failure, folded away: they are English, and only for finding the cause. -->
<script lang="ts">
  import { t } from './messages';

  let { text }: { text: string } = $props();
</script>

<details class="small muted">
  <summary>{t.logged}</summary>
  <samp lang="en">{text}</samp>
</details>

<style>
  details {
    margin: -12px 0 0 36px;
  }
  summary {
    padding: 4px 0;
    cursor: pointer;
  }
  samp {
    overflow-wrap: anywhere;
  }
</style>
