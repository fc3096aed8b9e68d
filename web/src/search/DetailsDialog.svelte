<!-- The filters that choose among many values. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { listFacets, type FacetValue } from '../api/client';
  import { whose } from '../household/whose.svelte';
  import { formatNumber } from '../i18n/format';
  import Dialog from '../ui/Dialog.svelte';
  import type { Closable } from '../ui/dialogs.svelte';
  import Form from '../ui/Form.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Select from '../ui/Select.svelte';
  import { t } from './messages';

  type Details = Record<'type' | 'stars' | 'camera' | 'lens' | 'tag', string>;
  let { details, close }: { details: Details } & Closable<Details> = $props();

  const chosen = $state(untrack(() => ({ ...details })));
  const any = ['', t.any] as const;
  const types = ['screenshot', 'raw', 'live', 'panorama'].map((type) => [type, t.types[type] ?? type] as const);
  const stars = [1, 2, 3, 4, 5].map((least) => [String(least), t.starsAtLeast(least)] as const);

  /** What is chosen already stays a choice, though it may not be among the commonest. */
  function optionsOf(values: FacetValue[], current: string) {
    const options = values.map(({ name, count }) => [name, `${name} (${formatNumber(count)})`] as const);
    const isListed = !current || values.some(({ name }) => name === current);
    return [any, ...(isListed ? [] : [[current, current] as const]), ...options];
  }
</script>

<Dialog title={t.moreFilters} {close}>
  <Loaded load={() => listFacets(whose.query)}>
    {#snippet children({ cameras, lenses, tags })}
      <Form submit={() => close({ ...chosen })} action={t.apply} cancel={close}>
        <Select label={t.type} options={[any, ...types]} bind:value={chosen.type} />
        <Select label={t.stars} options={[any, ...stars]} bind:value={chosen.stars} />
        <Select label={t.camera} options={optionsOf(cameras, details.camera)} bind:value={chosen.camera} />
        <Select label={t.lens} options={optionsOf(lenses, details.lens)} bind:value={chosen.lens} />
        <Select label={t.tag} options={optionsOf(tags, details.tag)} bind:value={chosen.tag} />
      </Form>
    {/snippet}
  </Loaded>
</Dialog>
