<!-- Shows what `load` answers, and loads again when what it reads changes. The old answer stays until then. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { Unreachable } from '../api/client';
  import { whenBack } from '../api/connection.svelte';
  import { whenChanged } from '../api/feed.svelte';
  import Failure from './Failure.svelte';
  import { whileInView } from './polling';
  import Spinner from './Spinner.svelte';

  interface Props {
    load: () => Promise<Value>;
    /** It changes elsewhere, so it is loaded again after each hint of the feed. */
    live?: boolean;
    /** It shows readings that drift and that nothing announces, such as who is online, so it is loaded every few seconds. */
    gauge?: boolean;
    children: Snippet<[Value, () => Promise<void>]>;
  }
  let { load, live = false, gauge = false, children }: Props = $props();

  const refreshMs = 5000;
  let outcome = $state.raw<{ value: Value; stale?: boolean } | { error: unknown }>();
  let round = 0;
  let loading = false;

  async function reload() {
    const thisRound = ++round;
    loading = true;
    const settled = await load().then((value) => ({ value }), failed);
    if (thisRound !== round) return;
    outcome = settled;
    loading = false;
  }

  // An outage doesn't take away what is shown, nor what is being typed in it.
  function failed(error: unknown) {
    return error instanceof Unreachable && outcome && 'value' in outcome ? { ...outcome, stale: true } : { error };
  }

  function refresh() {
    if (loading || !outcome || 'error' in outcome) return;
    if (gauge || outcome.stale) void reload();
  }

  whenBack(refresh);
  whenChanged(() => (live ? reload() : refresh()));
  $effect(() => void reload());
  $effect(() => (gauge ? whileInView(refreshMs, refresh) : undefined));
</script>

{#if !outcome}
  <Spinner />
{:else if 'value' in outcome}
  {@render children(outcome.value, reload)}
{:else}
  <Failure error={outcome.error} retry={reload} />
{/if}
