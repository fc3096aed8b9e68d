<!-- A video, or a live photo's clip. After an outage or an expired URL it goes on from the same moment. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { HTMLVideoAttributes } from 'svelte/elements';
  import { Retry } from '../api/retry.svelte';
  import { t } from './messages';
  import { isRefused } from './playback';
  import Remark from './Remark.svelte';

  interface Props extends HTMLVideoAttributes {
    url: string;
    /** In seconds. */
    startAt?: number;
    onerror: () => void;
    /** This browser can't play the file, or can't play on from that second. */
    onrefused?: (at: number) => void;
  }
  let { url, startAt = 0, onerror, onrefused, ...rest }: Props = $props();

  const retry = new Retry();
  // A fresh signature on the same file must not restart it.
  const src = $derived.by(() => {
    void retry.round;
    return untrack(() => url);
  });
  let refusals = $state(0);
  let paused = $state(false);
  let resumeAt = untrack(() => startAt);

  async function failed(video: HTMLVideoElement) {
    resumeAt = video.currentTime || resumeAt;
    // The first refusal may be an outage that ended just before the question.
    refusals = (await isRefused(video)) ? refusals + 1 : 0;
    if (refusals > 1) return onrefused?.(resumeAt);
    if (refusals) return retry.now();
    retry.fail();
    onerror();
  }

  function resume(video: HTMLVideoElement) {
    retry.succeed();
    if (resumeAt) video.currentTime = resumeAt;
    resumeAt = 0;
  }

  // A browser that can't decode the picture may play the sound alone, and report no error.
  function checkPicture(video: HTMLVideoElement) {
    if (!video.videoWidth) onrefused?.(video.currentTime);
  }
</script>

{#if refusals > 1}
  <Remark>{t.unplayable}</Remark>
{:else}
  {#key retry.round}
    <video
      {src}
      autoplay={!untrack(() => paused)}
      playsinline
      onloadedmetadata={({ currentTarget }) => resume(currentTarget)}
      onloadeddata={({ currentTarget }) => checkPicture(currentTarget)}
      onplay={() => (paused = false)}
      onpause={({ currentTarget }) => (paused = currentTarget.isConnected && !currentTarget.error)}
      onerror={({ currentTarget }) => failed(currentTarget as HTMLVideoElement)}
      {...rest}
    ></video>
  {/key}
  {#if retry.failures}<Remark>{t.interrupted}</Remark>{/if}
{/if}
