<!-- The copies of one picture side by side, with the one to keep chosen. -->
<script lang="ts">
  import type { Duplicates, Medium } from '../api/client';
  import { formatBytes, formatWallClock, joinFacts } from '../i18n/format';
  import Button from '../ui/Button.svelte';
  import Picture from '../ui/Picture.svelte';
  import { keep, markApart, markDistinct } from './merging';
  import { t } from './messages';

  interface Props {
    group: Duplicates;
    copies: Medium[];
    keptId: string;
    choose: (id: string) => void;
  }
  let { group, copies, keptId, choose }: Props = $props();

  const radios = $props.id();
  const bestId = $derived(group.mediaIds[0] ?? '');
</script>

<section class="stack" aria-label={t.copiesOf(copies[0]?.name ?? '')}>
  <p class="small muted verdict">{group.certain ? t.certain : t.uncertain}</p>
  <ul>
    {#each copies as { id, name, tileUrl, previewUrl, placeholder, width, height, size, ...copy } (id)}
      <li class={{ kept: id === keptId }}>
        <a href={previewUrl} target="_blank" aria-label={t.open(name)}>
          {#if tileUrl}<Picture url={tileUrl} {placeholder} lazy />{/if}
        </a>
        <label class="row">
          <input
            type="radio"
            name={radios}
            aria-label={t.keepNamed(name)}
            checked={id === keptId}
            onchange={() => choose(id)}
          />
          <span class="clip">{name}</span>
        </label>
        <p class="small muted">{joinFacts([`${width} × ${height}`, formatBytes(size)])}</p>
        <p class="small muted">
          {joinFacts([
            formatWallClock(copy.takenLocal, 'shortDay'),
            copy.place?.city,
            copy.model,
            copy.albumIds.length && t.albums(copy.albumIds.length),
          ])}
        </p>
        {#if id === bestId}<p class="small best">{t.best}: {t.reasons[group.reason]}</p>{/if}
        {#if copies.length > 2 && id !== keptId}
          <div class="apart"><Button onclick={() => markApart(id, group.mediaIds)}>{t.apart}</Button></div>
        {/if}
      </li>
    {/each}
  </ul>
  <div class="row tools">
    <Button onclick={() => markDistinct(group.mediaIds)}>{t.distinct}</Button>
    <Button onclick={() => keep([{ keptId, mediaIds: group.mediaIds }])}>
      {keptId === bestId ? t.keepBest : t.keepChosen}
    </Button>
  </div>
</section>

<style>
  section {
    gap: 10px;
    padding: 14px;
    border: 1px solid var(--line);
    border-radius: 16px;
    background: var(--raised);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(220px, 36vw), 1fr));
    gap: 16px 12px;
  }
  a {
    display: block;
    aspect-ratio: 4 / 3;
    overflow: hidden;
    border: 3px solid transparent;
    border-radius: 12px;
    /* Copies are compared whole, so none is cut to fill its frame. */
    :global(img) {
      object-fit: contain;
    }
  }
  .kept a {
    border-color: var(--accent);
  }
  label {
    min-height: 40px;
    font-weight: 570;
  }
  input {
    flex: none;
    width: 20px;
    height: 20px;
    margin: 0;
    accent-color: var(--accent);
  }
  li {
    display: flex;
    flex-direction: column;
  }
  .apart {
    margin-top: auto;
    padding-top: 6px;
  }
  .best {
    color: var(--accent);
  }
  .tools {
    flex-wrap: wrap;
    justify-content: end;
  }
  .verdict {
    font-weight: 600;
  }
</style>
