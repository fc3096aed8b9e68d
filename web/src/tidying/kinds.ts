import { CalendarClock, Copy, HardDrive, ImageOff, Images, MapPinOff, Smartphone } from 'lucide';

/** What the Clean up page lists, in its order. Each has a page at its path under /clean-up. */
export const kinds = [
  { kind: 'duplicates', path: 'duplicates', icon: Copy },
  { kind: 'screenshots', path: 'screenshots', icon: Smartphone },
  { kind: 'largest', path: 'largest', icon: HardDrive },
  { kind: 'failed', path: 'failed', icon: ImageOff },
  { kind: 'guessedDate', path: 'guessed-date', icon: CalendarClock },
  { kind: 'noPlace', path: 'no-place', icon: MapPinOff },
  { kind: 'noAlbum', path: 'no-album', icon: Images },
] as const;
