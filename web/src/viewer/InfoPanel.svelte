<script lang="ts">
  import {
    Calendar,
    Camera,
    Image,
    ImagePlus,
    Images,
    MapPin,
    Pencil,
    Tag,
    TriangleAlert,
    UserRound,
    Video,
    X,
    type IconNode,
  } from 'lucide';
  import { albums } from '../albums/albums.svelte';
  import type { Medium } from '../api/client';
  import { explainFailure } from '../failure/explain';
  import { formatBytes, formatDuration, formatNumber, joinFacts } from '../i18n/format';
  import { formatTaken, formatTakenTime } from '../i18n/taken';
  import { editDate } from '../library/actions';
  import { shownTag, tagsOf } from '../library/tags';
  import FaceList from '../people/FaceList.svelte';
  import { countryOf } from '../places/names';
  import { closeOnBack } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import { t as ui } from '../ui/messages';
  import Pending from '../ui/Pending.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { additionsOf } from './added';
  import CaptionEditor from './CaptionEditor.svelte';
  import EarlierFiles from './EarlierFiles.svelte';
  import Marks from './Marks.svelte';
  import { t } from './messages';
  import type { Position } from './position.svelte';
  import Writing from './Writing.svelte';

  let { position, editable, close }: { position: Position; editable: boolean; close: () => void } = $props();

  const medium = $derived(position.full);

  closeOnBack('info', () => close());

  /** Most models already begin with their maker's name. */
  function camera({ make = '', model = '' }: Medium) {
    const [brand = ''] = make.toLowerCase().split(' ');
    return model.toLowerCase().startsWith(brand) ? model : `${make} ${model}`.trim();
  }

  const exposure = ({ exposure: { fNumber, seconds, focalLength, iso } }: Medium) =>
    joinFacts([
      fNumber && `ƒ/${formatNumber(fNumber, 1)}`,
      seconds && (seconds < 0.4 ? `1/${Math.round(1 / seconds)}` : `${formatNumber(seconds, 1)}\u00a0s`),
      focalLength && `${formatNumber(focalLength, 1)}\u00a0mm`,
      iso && `ISO\u00a0${iso}`,
    ]);

  const dimensions = ({ width, height, durationSeconds, kind, size }: Medium) =>
    joinFacts([
      width && `${width} × ${height}`,
      kind === 'video' && durationSeconds && formatDuration(durationSeconds),
      formatBytes(size),
    ]);

  const namesAlbums = $derived(editable || !!medium?.addedBy);
  $effect(() => {
    if (namesAlbums) albums.keepFresh();
  });
  // Those who may put it into an album, its owner and their partners, are the ones who may see its faces.
  const showsPeople = $derived(editable || !!medium?.canAddToAlbum);
  const inAlbums = $derived(editable ? (medium?.albumIds.flatMap((id) => albums.byId.get(id) ?? []) ?? []) : []);
</script>

{#snippet fact(icon: IconNode, main: string, second?: string, third?: string)}
  <Icon {icon} />
  <div class="grow">
    <p>{main}</p>
    {#each [second, third].filter(Boolean) as line, index (index)}<p class="small muted">{line}</p>{/each}
  </div>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<aside aria-label={t.info} tabindex="0">
  <div class="row heading">
    <h2 class="grow">{t.info}</h2>
    <Button icon={X} label={ui.close} onclick={close} />
  </div>
  {#if medium}
    {#if medium.title && medium.title !== medium.caption}<h3>{medium.title}</h3>{/if}
    {#if editable}
      {#key medium.id}<CaptionEditor {medium} />{/key}
    {:else if medium.caption}
      <p class="caption">{medium.caption}</p>
    {/if}
    <Marks {medium} />
    {#if showsPeople && medium.state !== 'processing'}<FaceList {medium} />{/if}
    <ul>
      {#if medium.ownerName}<li>{@render fact(UserRound, t.whose(medium.ownerName))}</li>{/if}
      {#each additionsOf(medium) as { albumId, who, where } (albumId)}<li>
          {@render fact(ImagePlus, who, where)}
        </li>{/each}
      <li>
        {@render fact(
          Calendar,
          formatTaken(medium, 'longDay'),
          joinFacts([formatTakenTime(medium), medium.utcOffset && `UTC${medium.utcOffset}`]),
          medium.takenGuessed ? t.dateGuessed : '',
        )}
        {#if editable}<Button icon={Pencil} label={t.editDate} onclick={() => attempt(() => editDate([medium]))} />{/if}
      </li>
      <li>
        {@render fact(
          medium.kind === 'video' ? Video : Image,
          medium.name,
          dimensions(medium),
          medium.whereabouts && t.inFolder,
        )}
      </li>
      {#if camera(medium) || exposure(medium)}
        <li>{@render fact(Camera, camera(medium) || t.camera, exposure(medium), medium.exposure.lens)}</li>
      {/if}
      {#if medium.lat !== null && medium.lon !== null}
        <li>
          {@render fact(
            MapPin,
            medium.place ? `${medium.place.city}, ${countryOf(medium.place)}` : t.position,
            `${medium.lat.toFixed(5)}, ${medium.lon.toFixed(5)}`,
          )}
        </li>
      {/if}
      {#if tagsOf(medium).length}<li>{@render fact(Tag, t.keywords, tagsOf(medium).map(shownTag).join(', '))}</li>{/if}
      {#if medium.earlierFiles?.length}<li><EarlierFiles {medium} /></li>{/if}
      {#if medium.failure}<li>{@render fact(TriangleAlert, t.problem, explainFailure(medium.failureCode))}</li>{/if}
      {const warning = $derived(t.warnings[medium.warning ?? ''])}
      {#if warning}<li>{@render fact(TriangleAlert, warning[0], warning[1])}</li>{/if}
      {#if inAlbums.length}
        <li>
          <Icon icon={Images} />
          <div class="grow chips">
            {#each inAlbums as album (album.id)}<a class="clip small" href="/albums/{album.id}">{album.title}</a>{/each}
          </div>
        </li>
      {/if}
    </ul>
    {#if medium.recognised?.text}
      {#key medium.id}<Writing id={medium.id} />{/key}
    {/if}
  {:else}
    <Pending error={position.failure} retry={() => position.retry.now()} compact />
  {/if}
</aside>

<style>
  aside {
    padding: 10px 20px 24px 24px;
    overflow-y: auto;
    background: var(--raised);
    color: var(--text);
    outline-offset: -2px;
  }
  .heading {
    margin: 0 -10px 10px 0;
  }
  h3 {
    margin-bottom: 10px;
  }
  .caption {
    white-space: pre-wrap;
  }
  li {
    display: flex;
    align-items: center;
    gap: 18px;
    margin-top: 22px;
    > :global(svg) {
      color: var(--muted);
    }
    > :global(button) {
      margin-right: -10px;
    }
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  a {
    padding: 5px 12px;
    border: 1px solid var(--outline);
    border-radius: 16px;
    &:hover {
      background: var(--hover);
    }
  }
</style>
