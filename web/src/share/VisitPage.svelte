<!-- Where a share link leads. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Doorway from '../account/Doorway.svelte';
  import { newsRound } from '../api/clock.svelte';
  import Failure from '../ui/Failure.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import { t } from './messages';
  import { Visit } from './visit.svelte';
  import VisitView from './VisitView.svelte';

  let { token }: { token: string } = $props();

  const visit = untrack(() => new Visit(token));
  let password = $state('');

  $effect(() => {
    void [newsRound(), visit.arrivals];
    untrack(() => visit.barrier === 'gone' || visit.reload());
  });
</script>

<svelte:window onpagehide={() => visit.leave()} />

{#if visit.album}
  <VisitView {visit} album={visit.album} />
{:else if visit.barrier === 'locked'}
  <Doorway title={t.lockedTitle} text={t.lockedText}>
    <Form submit={() => visit.unlock(password)} action={t.open} stretch>
      <Field label={t.password} type="password" required autocomplete="off" maxlength={1024} bind:value={password} />
    </Form>
  </Doorway>
{:else if visit.barrier === 'gone'}
  <Doorway title={t.goneTitle}><p class="muted">{t.goneText}</p></Doorway>
{:else if visit.failure}
  <main><Failure error={visit.failure} retry={() => visit.reload()} /></main>
{:else}
  <Spinner />
{/if}
