<!-- The frame of a page that comes before the app: logging in, signing up, a link's password. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { languages, otherLanguage, setLanguage } from '../i18n/catalogue.svelte';
  import Brand from '../shell/Brand.svelte';

  let { title, text, children }: { title: string; text?: string; children: Snippet } = $props();
  const other = $derived(otherLanguage());
</script>

<svelte:head><title>{title} · Albumen</title></svelte:head>

<main>
  <div class="panel">
    <Brand />
    <div class="stack content">
      <div>
        <h1>{title}</h1>
        {#if text}<p class="muted">{text}</p>{/if}
      </div>
      {@render children()}
    </div>
    <button class="small muted" lang={other} onclick={() => setLanguage(other)}>{languages[other]}</button>
  </div>
  <svg viewBox="0 0 800 900" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
    <circle class="halo" cx="500" cy="430" r="260" />
    <circle class="halo" cx="500" cy="430" r="180" />
    <circle class="sun" cx="500" cy="430" r="104" />
    <path d="M0 500c90-50 150-92 230-76s150 96 270 88 190-84 300-56v444H0z" />
    <path d="M0 590c120 30 200-40 320-34s190 70 290 52 130-44 190-40v332H0z" />
    <path d="M0 700c100-56 220-50 330-10s290 40 470-24v234H0z" />
    <path d="M0 790c160 30 300 24 440-12s260-20 360 22v100H0z" />
  </svg>
</main>

<style>
  main {
    display: grid;
    grid-template: 'panel' minmax(100dvh, auto) / minmax(0, 1fr);
  }
  .panel {
    display: grid;
    grid-area: panel;
    grid-template-rows: auto 1fr auto;
    gap: 28px;
    padding: 24px 28px;
  }
  .content {
    place-self: center;
    gap: 24px;
    width: min(100%, 360px);
  }
  h1 {
    margin-bottom: 6px;
    font-size: 1.8rem;
    line-height: 1.2;
  }
  button {
    justify-self: start;
    min-height: 32px;
  }
  svg {
    display: none;
    background: light-dark(#f9e6c8, #2a2019);
  }
  .sun {
    fill: #f2a52b;
  }
  .halo {
    fill: light-dark(#fff8ec80, #f2a52b12);
  }
  path:nth-of-type(1) {
    fill: light-dark(#e3b584, #59381f);
  }
  path:nth-of-type(2) {
    fill: light-dark(#cb8d58, #422916);
  }
  path:nth-of-type(3) {
    fill: light-dark(#a8632f, #2f1d11);
  }
  path:nth-of-type(4) {
    fill: light-dark(#74401c, #1f140c);
  }
  @media (width >= 900px) {
    main {
      grid-template: 'panel picture' minmax(100dvh, auto) / minmax(460px, 5fr) 6fr;
    }
    svg {
      position: sticky;
      top: 16px;
      display: block;
      width: calc(100% - 16px);
      height: calc(100dvh - 32px);
      margin-top: 16px;
      border-radius: 24px;
    }
  }
</style>
