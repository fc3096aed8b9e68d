<!-- A slide's picture, whole, before a blur of itself. It fades in over the last. -->
<script lang="ts">
  import { thumbHashToDataURL } from 'thumbhash';
  import type { Slide } from './show.svelte';

  let { slide, current }: { slide: Slide; current: boolean } = $props();

  const { placeholder, caption, name } = $derived(slide.medium);
  const picture = $derived(slide.picture);
  const blur = $derived(
    placeholder && thumbHashToDataURL(Uint8Array.from(atob(placeholder), (byte) => byte.charCodeAt(0))),
  );

  $effect(() => void (picture.alt = current ? caption || name : ''));
</script>

<div class="slide" style:background-image={blur && `url(${blur})`} aria-hidden={!current}>
  <div class="picture" {@attach (frame) => frame.replaceChildren(picture)}></div>
  {#if caption && slide.medium.kind === 'photo'}<p><span>{caption}</span></p>{/if}
</div>

<style>
  .slide,
  .picture {
    position: absolute;
    inset: 0;
  }
  .slide {
    background: #000 center / cover;
    animation: appear 0.9s ease-in-out;
  }
  .picture {
    background: #000000b0;
    > :global(img) {
      width: 100%;
      height: 100%;
      object-fit: contain;
      pointer-events: none;
    }
  }
  p {
    position: absolute;
    inset: auto 0 0;
    padding: 3em 1.5em calc(1.1em + env(safe-area-inset-bottom));
    background: linear-gradient(#0000, #000000b8);
    font-size: 1.2em;
    text-align: center;
    opacity: var(--caption-opacity);
    transition: opacity 0.4s;
  }
  span {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
