<!-- An album's cover, which opens in the viewer. Its tile shows until the sharper picture has come. -->
<script lang="ts">
  import { thumbHashToApproximateAspectRatio } from 'thumbhash';
  import type { Cover, Medium } from '../api/client';
  import { isPlainClick, router } from '../shell/router.svelte';
  import Picture from '../ui/Picture.svelte';
  import { ignoreSecondTap } from '../ui/taps';
  import { t } from './messages';
  import Print from './Print.svelte';

  interface Props {
    cover: NonNullable<Cover>;
    /** The same in full, once it has come. */
    medium?: Medium;
    piled: boolean;
  }
  let { cover, medium, piled }: Props = $props();

  const hash = $derived(cover.placeholder && Uint8Array.from(atob(cover.placeholder), (byte) => byte.charCodeAt(0)));
  const trueRatio = $derived(
    medium ? medium.width / medium.height : hash ? thumbHashToApproximateAspectRatio(hash) : 1.5,
  );
  // A panorama or a long screenshot would be a sliver.
  const ratio = $derived(Math.min(2.4, Math.max(0.56, trueRatio)));

  function open(click: MouseEvent) {
    if (!isPlainClick(click)) return;
    click.preventDefault();
    ignoreSecondTap(click);
    router.openOverlay('view', cover.mediaId);
  }
</script>

<Print {ratio} {piled}>
  <a href={router.urlWith({ view: cover.mediaId })} aria-label={t.enlarge} onclick={open}>
    <Picture url={cover.tileUrl} placeholder={cover.placeholder} />
    {#if medium?.previewUrl}<img src={medium.previewUrl} alt="" />{/if}
  </a>
</Print>

<style>
  a,
  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
</style>
