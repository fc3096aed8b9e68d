import { formatNumber, plural } from '../../i18n/format';

export default {
  logOut: 'Log out',
  profile: 'Profile',
  profileSaved: 'Saved your profile',
  timeZone: 'Time zone',
  timeZoneHint: 'For files that don’t say what time it was where they were taken.',
  appearance: 'Appearance',
  onThisDevice: 'On this device.',
  language: 'Language',
  theme: 'Theme',
  themes: { system: 'Automatic', light: 'Light', dark: 'Dark' },
  storageText: 'Originals count, also in the trash. Previews are free.',
  free: (size: string) => `${size} free`,
  reserved: (size: string) => `Another ${size} is held for unfinished uploads.`,
  passwordText: 'Changing it logs out your other devices.',
  currentPassword: 'Current password',
  changePassword: 'Change password',
  passwordChanged: 'Changed your password',
  leaving: 'Leaving',
  deleteAccount: 'Delete account',
  deleteTitle: 'Delete your account?',
  deleteText: 'All of your photos, videos and albums are deleted with your account. This can’t be undone.',
  forGood: 'This can’t be undone. Here is all that goes with the account:',
  goes: {
    media: (count: number, size: string) =>
      `${plural(count, 'photo or video', 'photos and videos')} (${size}), counting the archive and the trash.`,
    noMedia: 'It has no photos or videos.',
    albums: (count: number) => `${plural(count, 'album')}.`,
    members: (count: number) =>
      `${plural(count, 'member loses', 'members lose')} a shared album. What they added stays in their own library.`,
    links: (count: number) => `${plural(count, 'share link stops', 'share links stop')} working.`,
    bequest: (title: string, heir: string) => `“${title}” passes to ${heir}, without your photos and videos.`,
    passedOn: (count: number) =>
      `${plural(count, 'shared album passes', 'shared albums pass')} to a member, without this account’s photos and videos.`,
    partners: (count: number) =>
      `The library is no longer shared with ${count === 1 ? 'its partner' : `its ${formatNumber(count)} partners`}.`,
    contributions: (count: number) => `Its photos and videos leave ${formatNumber(count)} of other people’s albums.`,
  },
  deleteEverything: 'Delete everything',
};
