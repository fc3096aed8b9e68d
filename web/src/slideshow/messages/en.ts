export default {
  play: 'Play',
  pause: 'Pause',
  pace: (seconds: number) => (seconds < 60 ? `${seconds} sec` : `${seconds / 60} min`),
  paceIs: (pace: string) => `Speed: ${pace} for each photo`,
  shuffle: 'Shuffle',
  loop: 'Loop',
  sound: 'Sound',
  fullScreen: 'Full screen',
  waiting: 'The next photo hasn’t come. Trying again…',
  empty: 'There is nothing to show yet',
  emptyText: 'The slideshow begins as soon as there is.',
};
