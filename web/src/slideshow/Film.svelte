<!-- A video in a slideshow. It plays to its end, without sound if it must, and gives up if it gets nowhere. -->
<script lang="ts">
  import type { Medium } from '../api/client';
  import Video from '../viewer/Video.svelte';

  interface Props {
    medium: Medium;
    paused: boolean;
    muted: boolean;
    /** It has ended, or has stalled for too long. */
    onended: () => void;
    onunplayable: () => void;
    /** The browser allows no sound before somebody has touched the page. */
    onsilenced: () => void;
    /** Its address may have expired. */
    onerror: () => void;
  }
  let { medium, paused, muted, onended, onunplayable, onsilenced, onerror }: Props = $props();

  const patienceMs = 20_000;
  /** Each try after an error has an element of its own. */
  let video = $state.raw<HTMLVideoElement>();
  let reachedSecond = $state(0);

  function refused(error: DOMException) {
    if (error.name !== 'NotAllowedError') return;
    if (muted) onunplayable();
    else onsilenced();
  }

  $effect(() => {
    if (!video) return;
    video.muted = muted;
    if (paused) video.pause();
    else video.play().catch(refused);
  });

  // A TV has few decoders, and a video that has only left the page may keep its own until it is collected.
  $effect(() => {
    const element = video;
    return () => {
      element?.removeAttribute('src');
      element?.load();
    };
  });

  $effect(() => {
    void reachedSecond;
    if (paused) return;
    const timer = setInterval(() => onended(), patienceMs);
    return () => clearInterval(timer);
  });

  function noteProgress({ target }: Event) {
    reachedSecond = Math.max(reachedSecond, Math.floor((target as HTMLVideoElement).currentTime));
  }
</script>

<div onloadstartcapture={({ target }) => (video = target as HTMLVideoElement)} ontimeupdatecapture={noteProgress}>
  <Video video={medium} controls={false} {onended} {onerror} {onunplayable} onwaiting={onunplayable} />
</div>

<style>
  div,
  div > :global(video) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
</style>
