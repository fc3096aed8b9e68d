import { isShortcutFor } from '../ui/action';
import type { Gestures } from './gestures.svelte';
import { togglePlaying } from './playback';

interface Reactions {
  gestures: Gestures;
  step(by: 1 | -1): unknown;
  /** Space, where there is no video to pause. */
  play(): void;
  /** The keyboard is looking for a button. */
  showControls(): void;
}

const panStep = 120;
const zoomStep = 1.5;
const seekSeconds = 5;
const controlEvents = ['play', 'pause', 'seeking', 'volumechange', 'ratechange', 'fullscreenchange'];

/** An attachment for the scene, with the keys that aren't a tool's. They work wherever a click has left the focus. */
export function keys({ gestures, step, play, showControls }: Reactions) {
  return (scene: HTMLElement) => {
    // Space presses a button that the keyboard chose, but not one that was merely clicked before.
    let tabbed = false;

    function handlerFor({ key, shiftKey, repeat, target }: KeyboardEvent) {
      const video = scene.querySelector<HTMLVideoElement>('video[controls]');
      const element = target as Element;
      function sideways(by: 1 | -1) {
        if (video && (shiftKey || document.fullscreenElement === video)) video.currentTime += by * seekSeconds;
        else if (gestures.zoomed) gestures.panBy(-by * panStep, 0);
        else step(by);
      }
      if (key === ' ') {
        if (element.closest(tabbed ? 'button, video, aside' : 'aside')) return undefined;
        return () => repeat || (video ? togglePlaying(video) : play());
      }
      // Otherwise these two scroll Info, or turn a video's volume.
      const pans = gestures.zoomed;
      return {
        ArrowLeft: () => sideways(-1),
        ArrowRight: () => sideways(1),
        ArrowUp: pans ? () => gestures.panBy(0, panStep) : undefined,
        ArrowDown: pans ? () => gestures.panBy(0, -panStep) : undefined,
        '+': () => gestures.zoomTo(gestures.scale * zoomStep),
        '=': () => gestures.zoomTo(gestures.scale * zoomStep),
        '-': () => gestures.zoomTo(gestures.scale / zoomStep),
        '0': () => gestures.reset(),
      }[key];
    }

    function onkeydown(event: KeyboardEvent) {
      if (event.key === 'Tab') {
        tabbed = true;
        showControls();
      }
      const handle = isShortcutFor(scene, event) && handlerFor(event);
      if (!handle) return;
      // A focused video would take the key as well.
      event.preventDefault();
      event.stopPropagation();
      handle();
    }

    // Once clicked, Chrome's video controls keep every key from the page. Only what the click did can be heard.
    function takeFocusBack(event: Event) {
      const video = event.target as Element;
      if (video === document.activeElement && video.matches(':hover')) focusOnRelease(video);
    }

    // Firefox ends a drag on a control that loses the focus.
    function focusOnRelease(video: Element) {
      if (video.matches(':active')) requestAnimationFrame(() => focusOnRelease(video));
      else scene.focus();
    }

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener('keydown', onkeydown, options);
    addEventListener('pointerdown', () => (tabbed = false), options);
    for (const type of controlEvents) scene.addEventListener(type, takeFocusBack, options);
    return () => listening.abort();
  };
}
