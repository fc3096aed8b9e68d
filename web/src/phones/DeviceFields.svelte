<!-- A device's name, and the album that gets what it sends. -->
<script lang="ts">
  import { albums } from '../albums/albums.svelte';
  import { audienceOf, isPrivate } from '../albums/audience';
  import { joinFacts } from '../i18n/format';
  import Field from '../ui/Field.svelte';
  import Select from '../ui/Select.svelte';
  import { t } from './messages';

  let { name = $bindable(), albumId = $bindable() }: { name: string; albumId: string } = $props();

  $effect(() => albums.keepFresh());

  const choices = $derived(
    albums
      .inTreeOrder()
      .filter(({ role }) => role !== 'viewer')
      .map((album) => [album.id, joinFacts([albums.pathOf(album), audienceOf(album)])] as const),
  );
  const chosen = $derived(albums.byId.get(albumId));
</script>

<Field label={t.name} required maxlength={200} autocomplete="off" bind:value={name} />
<Select
  label={t.album}
  hint={chosen && !isPrivate(chosen) ? t.albumShared : undefined}
  options={[['', t.noAlbum], ...choices]}
  bind:value={albumId}
/>
