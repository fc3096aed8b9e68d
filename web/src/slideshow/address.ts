// A gallery plays while its address says so. A photo frame can therefore be bookmarked, and outlives a reload.
import { router } from '../shell/router.svelte';

export const isPlaying = () => router.query.has('play');

export const startSlideshow = () => router.openOverlay('play', '1');

export const stopSlideshow = () => router.closeOverlay('play');
