<!-- Says how many media are new, and switches between those and all. -->
<script lang="ts">
  import { Sparkles } from 'lucide';
  import { router } from '../shell/router.svelte';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import { t } from './messages';
  import type { News } from './news.svelte';

  let { news, onlyNew }: { news: News; onlyNew: boolean } = $props();

  const toggle = () => (onlyNew ? router.closeOverlay('new') : router.openOverlay('new', '1'));
</script>

<div class="row">
  <p class="row" role="status"><Icon icon={Sparkles} />{t.news(news.ids.length, news.more)}</p>
  <Button onclick={toggle}>{onlyNew ? t.showAll : t.showNew(news.ids.length)}</Button>
</div>

<style>
  div {
    flex-wrap: wrap;
    justify-content: center;
    gap: 0.5rem 1.2rem;
    width: fit-content;
    margin: 0 auto 1.6rem;
    padding: 0.6rem 0.8rem 0.6rem 1.2rem;
    border-radius: 2rem;
    background: var(--accent-soft);
    :global(.button) {
      min-height: 2.7rem;
      padding: 0 1.2rem;
      border-radius: 2rem;
      background: var(--raised);
      font-size: 1rem;
    }
  }
  p {
    color: var(--accent);
    font-size: 1.05rem;
    font-weight: 600;
    :global(svg) {
      width: 1.2em;
      height: 1.2em;
    }
  }
</style>
