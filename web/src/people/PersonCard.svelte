<!-- A person on the People page. With `toggle` it is for selecting, and otherwise a link. -->
<script lang="ts">
  import { Check } from 'lucide';
  import type { Person } from '../api/client';
  import Icon from '../ui/Icon.svelte';
  import { attempt } from '../ui/toasts.svelte';
  import { t } from './messages';
  import { askName, mayName, nameOf, pageOf } from './people';
  import Portrait from './Portrait.svelte';

  let { person, selected = false, toggle }: { person: Person; selected?: boolean; toggle?: () => void } = $props();

  const label = $derived(`${nameOf(person)}, ${t.photos(person.count)}`);
</script>

<li>
  {#if toggle}
    <button class={['face', { selected }]} aria-label={label} aria-pressed={selected} onclick={toggle}>
      <Portrait portrait={person.portrait} />
      <span class="mark"><Icon icon={Check} size={16} /></span>
    </button>
  {:else}
    <a class="face" href={pageOf(person.id)} aria-label={label}><Portrait portrait={person.portrait} /></a>
  {/if}
  {#if person.name || toggle || !mayName(person)}
    <p class={['name clip', { muted: !person.name }]}>{nameOf(person)}</p>
  {:else}
    <button class="name add clip" onclick={() => attempt(() => askName(person))}>{t.addName}</button>
  {/if}
  <p class="count muted">{t.photos(person.count)}</p>
</li>

<style>
  li {
    padding: 6px;
    text-align: center;
    content-visibility: auto;
    contain-intrinsic-height: auto 180px;
  }
  .face {
    position: relative;
    display: block;
    width: 100%;
    margin-bottom: 6px;
    border-radius: 50%;
    transition: filter 0.15s;
    &:hover {
      filter: brightness(0.93);
    }
  }
  .selected {
    box-shadow:
      0 0 0 2px var(--page),
      0 0 0 5px var(--accent);
  }
  .mark {
    position: absolute;
    right: 4%;
    bottom: 4%;
    display: grid;
    place-items: center;
    width: 28px;
    height: 28px;
    border: 2px solid var(--outline);
    border-radius: 50%;
    background: var(--raised);
    color: transparent;
  }
  .selected .mark {
    border-color: var(--page);
    background: var(--accent);
    color: var(--on-accent);
  }
  .name {
    display: block;
    width: 100%;
    font-weight: 570;
    line-height: 24px;
  }
  .add {
    border-radius: 12px;
    color: var(--accent);
    font-weight: 500;
    &:hover {
      background: var(--hover);
    }
  }
  .count {
    font-size: 0.84rem;
  }
</style>
