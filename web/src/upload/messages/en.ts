import { formatNumber, plural } from '../../i18n/format';

export default {
  uploads: 'Uploads',
  preparing: 'Reading the files',
  uploading: 'Uploading',
  checkingAll: 'The server is checking the files',
  paused: 'Paused',
  offline: 'Waiting for the network',
  serverNotReady: 'Waiting for the server',
  needsLogin: 'Log in, and the upload goes on',
  needsPassword: 'Enter the password, and the upload goes on',
  finished: 'Upload finished',
  nothingUploaded: 'Nothing was added',
  notAllUploaded: 'Some files weren’t uploaded',
  needAttention: 'Some files need your attention',
  pause: 'Pause',
  resume: 'Resume',
  stop: 'Stop uploading',
  stopTitle: 'Stop uploading?',
  stopText: 'The files that have arrived are kept. The rest aren’t uploaded.',
  stopCheckingText: 'The files have arrived and are kept, but you won’t be told if one of them is damaged.',
  files: 'Files',
  totalProgress: 'Total progress',
  reading: 'Reading',
  checking: 'Checking',
  waiting: 'Waiting',
  filesDone: (done: number, total: number) => `${formatNumber(done)} of ${formatNumber(total)}`,
  added: (count: number) => `${formatNumber(count)} added`,
  restored: (count: number) => `${formatNumber(count)} back from the trash`,
  skipped: (count: number) => `${plural(count, 'duplicate')} skipped`,
  leftOut: (count: number) => `${formatNumber(count)} left out`,
  unusable: (count: number) => `${formatNumber(count)} can’t be shown`,
  outside: (count: number) => `${formatNumber(count)} not in the album`,
  missed: (count: number) => `${formatNumber(count)} not uploaded`,
  retry: (count: number) => `Retry ${plural(count, 'file')}`,
  names: (names: string[], count: number) =>
    names.join(', ') + (count > names.length ? ` and ${formatNumber(count - names.length)} more` : ''),

  unfinished: 'Some uploads aren’t finished',
  unfinishedFor: (count: number, album?: string) => plural(count, 'file') + (album ? ` for “${album}”` : ''),
  unfinishedText:
    'Unless another tab or device is still sending them, choose the same files or folder again. What has arrived isn’t sent twice.',
  holding: (size: string) => `${size} of storage is held for this.`,
  chooseAgain: 'Choose files',
  chooseFolder: 'Choose a folder',
  discard: 'Discard',
  storageHeld: 'There is no room, and the unfinished uploads below hold some of your storage. Discard them to free it.',

  wasInTrash: 'It was in the trash, and is back.',
  wentOnTo: (album: string) => `It went on to “${album}”, where it was meant to go.`,
  joinedAlbum: 'It was in your library already, and is now in the album too.',
  isArchived: 'You have it in Archive, so Photos doesn’t show it.',
  trashedMeanwhile: 'It was moved to the trash meanwhile.',
  appleEdits: 'It isn’t a photo, only Apple’s record of edits to one. Export the edited photo to keep those.',
  sidecar: 'It only describes a photo. The albumen command can upload photos with what such files say.',
  cannotBeShown:
    'It is stored, but can’t be shown. It may be damaged, cut short, or no photo or video. Keep your copy.',
  notInAlbum: (album: string) =>
    `It is in your library, but not in “${album}”. The album may be gone, or you may no longer add to it.`,
  notInLinkedAlbum: 'It isn’t in the album. Uploads were turned off, or the owner took it out.',
  uploadsTurnedOff: 'Uploads to this album were turned off. Tell whoever sent you the link.',
  linkEnded: 'The link has ended. Ask whoever sent it for a new one.',
  unconfirmed: 'The file was sent, but the server hasn’t confirmed it.',
  garbled: 'It kept arriving damaged, so it isn’t stored. Check the card or drive that it is on.',
  goneMeanwhile: 'The server no longer has it.',
  unreadable: 'This device can’t read the file. Its card or drive may be out, or the file was moved or changed.',
  unreadableFolder: 'This device can’t read all of that folder, so nothing of it was uploaded.',
  notStored: 'The server’s storage didn’t take the file.',
  storeUnreachable: 'The connection kept breaking off while the file was sent.',

  originals: {
    ios: {
      title: 'Photo Library doesn’t give originals',
      fault:
        'With “Photo Library”, iOS turns HEIC and RAW into JPEG, may shrink videos, and drops a Live Photo’s motion.',
      remedy:
        'For originals, select them in the Photos app, tap Share, then “Export Unmodified Originals”, and save them to Files. Then pick them here with “Choose Files”.',
    },
    android: {
      title: 'Android may remove locations',
      fault: 'Android can take out where a photo was taken before it gives the photo to a browser.',
      remedy:
        'On some phones, picking through “Files” or “Browse” keeps it. To be sure of originals, copy them to a computer by cable and upload them there.',
    },
    enough: 'Don’t show this again',
    goOn: 'Continue',
  },
};
