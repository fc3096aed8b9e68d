/** For how many seconds a photo can stay. */
const paces = [3, 5, 10, 30, 60, 600];
const key = 'slideshow';

interface Settings {
  seconds: number;
  shuffle: boolean;
  loop: boolean;
  sound: boolean;
}

const defaults: Settings = { seconds: 5, shuffle: false, loop: true, sound: true };

/** How slideshows play on this device. */
export const settings = $state<Settings>({ ...defaults, ...JSON.parse(localStorage.getItem(key) ?? '{}') });

export function changeSettings(changes: Partial<Settings>) {
  Object.assign(settings, changes);
  localStorage.setItem(key, JSON.stringify(settings));
}

/** Takes the next slower pace, and after the slowest the fastest. One button can be worked with any remote. */
export function changePace() {
  changeSettings({ seconds: paces.find((seconds) => seconds > settings.seconds) ?? Math.min(...paces) });
}
