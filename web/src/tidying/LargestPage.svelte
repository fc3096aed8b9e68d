<script lang="ts">
  import { HardDrive, ImageOff, Trash2 } from 'lucide';
  import { session } from '../account/session.svelte';
  import { listLargest } from '../api/client';
  import { formatBytes, formatDuration, formatWallClock, joinFacts } from '../i18n/format';
  import { t as library } from '../library/messages';
  import { putInto, trashed } from '../library/undoable';
  import Page from '../shell/Page.svelte';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Notice from '../ui/Notice.svelte';
  import Picture from '../ui/Picture.svelte';
  import { t } from './messages';
  import { spaceOf } from './space';

  function load() {
    void session.revision;
    return listLargest();
  }
</script>

<Page title={t.kinds.largest.title} back="/clean-up">
  <Loaded {load}>
    {#snippet children({ items })}
      {#if !items.length}<Notice icon={HardDrive} title={t.nothing} />{/if}
      <ul>
        {#each items as medium (medium.id)}
          {const { id, name, tileUrl, placeholder, takenLocal, durationSeconds } = $derived(medium)}
          <li class="row">
            <a class="row grow" href="/?view={id}">
              <span class="picture muted">
                {#if tileUrl}<Picture url={tileUrl} {placeholder} lazy />{:else}<Icon icon={ImageOff} />{/if}
              </span>
              <span class="grow words">
                <span class="clip">{name}</span>
                <span class="clip small muted">
                  {joinFacts([
                    formatWallClock(takenLocal, 'shortDay'),
                    durationSeconds && formatDuration(durationSeconds),
                  ])}
                </span>
              </span>
              <span class="size">{formatBytes(spaceOf(medium))}</span>
            </a>
            <Button
              icon={Trash2}
              label={t.trashNamed(name)}
              onclick={() => putInto(trashed, [medium], library.trashed)}
            />
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
</Page>

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 760px);
    gap: 10px;
  }
  a {
    gap: 14px;
  }
  .picture {
    display: grid;
    flex: none;
    grid-template: 64px / 64px;
    place-items: center;
    overflow: hidden;
    border-radius: 10px;
    background: var(--sunken);
  }
  .words {
    display: grid;
  }
  .size {
    font-weight: 600;
  }
</style>
