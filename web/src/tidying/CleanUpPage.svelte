<script lang="ts">
  import { session } from '../account/session.svelte';
  import { getClutter } from '../api/client';
  import { formatBytes } from '../i18n/format';
  import { t as library } from '../library/messages';
  import { t as shell } from '../shell/messages';
  import Page from '../shell/Page.svelte';
  import Icon from '../ui/Icon.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import { kinds } from './kinds';
  import { t } from './messages';

  function load() {
    void session.revision;
    return getClutter();
  }
</script>

<Page title={shell.cleanUp}>
  <div class="stack">
    <p class="small muted">{t.intro}</p>
    <Loaded {load}>
      {#snippet children(sums)}
        <ul>
          {#each kinds as { kind, path, icon } (kind)}
            {const { count, bytes } = $derived(sums[kind])}
            <li>
              <a class="row" href="/clean-up/{path}">
                <Icon {icon} size={24} />
                <span class="grow">
                  <strong>{t.kinds[kind].title}</strong>
                  <span class="small muted">{t.kinds[kind].text}</span>
                </span>
                <span class="amount">
                  <strong>{formatBytes(bytes)}</strong>
                  <span class="small muted">{kind === 'duplicates' ? t.groups(count) : library.items(count)}</span>
                </span>
              </a>
            </li>
          {/each}
        </ul>
      {/snippet}
    </Loaded>
  </div>
</Page>

<style>
  ul {
    display: grid;
    gap: 10px;
    max-width: 760px;
  }
  a {
    gap: 16px;
    padding: 14px 18px;
    border: 1px solid var(--line);
    border-radius: 16px;
    background: var(--raised);
    &:hover {
      background: var(--hover);
    }
    > span {
      display: grid;
    }
  }
  strong {
    font-weight: 600;
  }
  .amount {
    text-align: right;
    white-space: nowrap;
  }
</style>
