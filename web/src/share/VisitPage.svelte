<!-- Where a share link leads. -->
<script lang="ts">
  import { KeyRound, Unlink, type IconNode } from 'lucide';
  import { untrack } from 'svelte';
  import { signingRound } from '../api/clock.svelte';
  import { router } from '../shell/router.svelte';
  import { isPlaying } from '../slideshow/address';
  import Failure from '../ui/Failure.svelte';
  import Field from '../ui/Field.svelte';
  import Form from '../ui/Form.svelte';
  import Icon from '../ui/Icon.svelte';
  import Spinner from '../ui/Spinner.svelte';
  import Front from '../visit/Front.svelte';
  import Print from '../visit/Print.svelte';
  import { t } from './messages';
  import { Visit } from './visit.svelte';
  import VisitView from './VisitView.svelte';

  let { token }: { token: string } = $props();

  const visit = untrack(() => new Visit(token));
  let password = $state('');

  const admitted = $derived(!!visit.album);
  const playing = $derived(isPlaying());
  // One that has left the link gives way to the link's own.
  const shown = $derived(visit.branches.find(({ id }) => id === router.query.get('album')) ?? visit.branches[0]);

  $effect(() => (admitted ? visit.feed.follow() : undefined));
  $effect(() => (admitted && playing ? visit.keepPass() : undefined));

  // A photo frame goes on asking at a link that has ended, since its owner may extend it.
  $effect(() => {
    void [visit.feed.shared, visit.arrivals, signingRound()];
    untrack(() => (visit.barrier !== 'gone' || playing) && visit.reload());
  });
</script>

<svelte:window onpagehide={() => visit.leave()} />

{#snippet sign(icon: IconNode)}
  <Print ratio={1.3} piled small><Icon {icon} /></Print>
{/snippet}

<main tabindex="-1">
  {#if visit.album && shown}
    {#key shown.id}<VisitView {visit} link={visit.album} album={shown} />{/key}
  {:else if visit.barrier === 'locked'}
    <Front title={t.lockedTitle} alone>
      {#snippet print()}{@render sign(KeyRound)}{/snippet}
      <p>{t.lockedText}</p>
      <div>
        <Form submit={() => visit.unlock(password)} action={t.open} stretch>
          <Field
            label={t.password}
            type="password"
            required
            autocomplete="off"
            maxlength={1024}
            bind:value={password}
          />
        </Form>
      </div>
    </Front>
  {:else if visit.barrier === 'gone'}
    <Front title={t.goneTitle} alone>
      {#snippet print()}{@render sign(Unlink)}{/snippet}
      <p>{t.goneText}</p>
    </Front>
  {:else if visit.failure}
    <Failure error={visit.failure} retry={() => visit.reload()} />
  {:else}
    <Spinner />
  {/if}
</main>

<style>
  div {
    width: min(100%, 21rem);
    margin-top: 0.6rem;
    text-align: start;
  }
</style>
