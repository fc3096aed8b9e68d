<!-- Keeps the screen on: by a wake lock or, where there is none, as over plain HTTP, by a video behind the slides. -->
<script lang="ts">
  import { onMount } from 'svelte';
  // Ten black and silent seconds, from ffmpeg's sources `color` and `anullsrc`. Some browsers heed only a video with sound.
  import blank from './blank.mp4?inline';

  /** A real video is playing. That keeps the screen on by itself, and a TV may have only one decoder. */
  let { relieved }: { relieved: boolean } = $props();

  const askEveryMs = 30_000;
  const rewindAtSeconds = 7;

  // The page's policy allows no video from a data URL.
  const bytes = Uint8Array.from(atob(blank.slice(blank.indexOf(',') + 1)), (byte) => byte.charCodeAt(0));
  const src = URL.createObjectURL(new Blob([bytes], { type: 'video/mp4' }));

  let video = $state<HTMLVideoElement>();
  let refused = $state(false);
  let lock: WakeLockSentinel | undefined;
  let asking = false;
  let mounted = true;

  function playOrRest() {
    if (relieved) video?.pause();
    else video?.play().catch(() => {}); // it is tried again
  }

  /** The system takes a lock away when the page is hidden or the battery is low, and may want a tap before it gives one. */
  async function keepAwake() {
    playOrRest();
    if (asking || document.hidden || (lock && !lock.released)) return;
    asking = true;
    lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    asking = false;
    refused = !lock;
    if (!mounted) await lock?.release();
  }

  // Safari lets the screen sleep during a video that has `loop`.
  function rewind() {
    if (video && video.currentTime > rewindAtSeconds) video.currentTime = 0;
  }

  onMount(() => {
    void keepAwake();
    const timer = setInterval(keepAwake, askEveryMs);
    return () => {
      mounted = false;
      clearInterval(timer);
      URL.revokeObjectURL(src);
      void lock?.release();
    };
  });

  $effect(playOrRest);
</script>

<svelte:document onvisibilitychange={keepAwake} onclick={keepAwake} onkeyup={keepAwake} />

{#if refused}
  <video class="awake" {src} muted playsinline aria-hidden="true" bind:this={video} ontimeupdate={rewind}></video>
{/if}

<style>
  /* Chrome heeds a silent video only if it fills a good part of the window. */
  video {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
</style>
