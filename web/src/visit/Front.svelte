<!-- The top of every page of a link: a print on a wash of its own colours, beside the title. -->
<script lang="ts">
  import { Languages } from 'lucide';
  import type { Snippet } from 'svelte';
  import { thumbHashToDataURL } from 'thumbhash';
  import { languages, otherLanguage, setLanguage } from '../i18n/catalogue.svelte';
  import Button from '../ui/Button.svelte';

  interface Props {
    title: string;
    /** The ThumbHash of the print. */
    placeholder?: string;
    /** Nothing follows it, so it has the whole window. */
    alone?: boolean;
    print?: Snippet;
    /** What stands above the title. */
    lead?: Snippet;
    children: Snippet;
  }
  let { title, placeholder, alone = false, print, lead, children }: Props = $props();

  const other = $derived(otherLanguage());
  const wash = $derived(
    placeholder && thumbHashToDataURL(Uint8Array.from(atob(placeholder), (byte) => byte.charCodeAt(0))),
  );
</script>

<svelte:head><title>{title} · Albumen</title></svelte:head>

<header class={{ alone }}>
  <div class="wash" style:background-image={wash && `url(${wash})`}></div>
  <div class="words">
    {@render lead?.()}
    <h1 class={{ long: title.length > 40, longer: title.length > 90 }}>{title}</h1>
    {@render children()}
  </div>
  {#if print}<div class="print">{@render print()}</div>{/if}
  <Button class="language" kind="quiet" icon={Languages} lang={other} onclick={() => setLanguage(other)}>
    {languages[other]}
  </Button>
</header>

<style>
  /* All of a visitor's text is larger than the app's, and grows with a TV's screen. */
  :global(:root):has(header) {
    font-size: max(18px, 1.2vw);
  }
  header {
    /* The most room that a print may take. */
    --print-width: 82vw;
    --print-height: 36svh;
    --align: center;
    position: relative;
    isolation: isolate;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    justify-items: var(--align);
    gap: 1.8rem;
    padding: 3.6rem 4vw 1.6rem;
    overflow-x: clip;
    text-align: center;
    :global(.button) {
      min-height: 2.9rem;
      padding: 0 1.2rem;
      border-radius: 2rem;
      font-size: 1rem;
    }
    :global(.button svg) {
      width: 1.15em;
      height: 1.15em;
    }
    :global(input) {
      min-height: 2.9rem;
      font-size: 1rem;
    }
    > :global(.button.language) {
      position: absolute;
      top: 0.2rem;
      right: 0.2rem;
      font-size: 0.87rem;
    }
  }
  .alone {
    --print-width: 92vw;
    --print-height: 56svh;
    min-height: 100svh;
  }
  .wash {
    position: absolute;
    inset: 0;
    z-index: -1;
    background: linear-gradient(120deg, #f2a52b, #cb6d58) center / 100% 100%;
    opacity: 0.26;
    filter: saturate(1.8);
    mask-image: linear-gradient(#000 35%, #0000);
  }
  .print {
    order: -1;
  }
  .words {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: inherit;
    gap: 0.7rem;
    width: min(100%, 36rem);
  }
  h1 {
    font-family: ui-serif, 'Iowan Old Style', Georgia, 'Noto Serif', AppleMyungjo, 'Noto Serif CJK KR', serif;
    font-size: clamp(2rem, 4.2vw, 3.4rem);
    font-weight: 500;
    line-height: 1.12;
    text-wrap: balance;
  }
  .long {
    font-size: clamp(1.55rem, 3vw, 2.4rem);
  }
  .longer {
    font-size: clamp(1.25rem, 2.2vw, 1.8rem);
    line-height: 1.2;
  }
  @media (width >= 640px) and (orientation: landscape) {
    header:has(.print) {
      --align: start;
      --print-width: 44vw;
      --print-height: 58svh;
      grid-template-columns: auto minmax(0, 30rem);
      align-items: center;
      justify-content: center;
      gap: 5vw;
      padding: 3.6rem 5vw 2.8rem;
      text-align: start;
    }
    .alone:has(.print) {
      --print-width: 52vw;
      --print-height: 76svh;
    }
  }
</style>
