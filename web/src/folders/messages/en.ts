import { formatNumber, plural } from '../../i18n/format';

const files = (count: number) => plural(count, 'file');

export default {
  title: 'Folders in place',
  text: 'The photos in a connected folder show in one person’s library. They aren’t copied and use no quota, and Albumen never changes or deletes anything there.',
  none: 'No folder is connected.',
  noRoots:
    'To connect one, set ALBUMEN_FOLDER_ROOTS on the server to the folder that holds your photos, and restart it.',
  connect: 'Connect a folder',
  owner: 'Whose library is it for?',
  roots: 'Allowed folders',
  up: 'Up',
  noFolders: 'There are no folders in this one.',
  chooseOne: 'Open the folder that you want first.',
  connectThis: 'Connect this folder',
  useThis: 'Use this folder',

  states: { scanning: 'Scanning', online: 'Online', offline: 'Offline', disconnected: 'Disconnected' },
  files,
  scanned: (when: string) => `Scanned ${when}`,
  looking: (count: number) => `${files(count)} found so far`,
  reading: (read: number, all: number) => `${formatNumber(read)} of ${files(all)} read, the newest first`,
  offline: 'Nothing is removed. Tiles and previews still show, and the originals come back with the folder.',
  actionsFor: (path: string) => `Actions for ${path}`,
  scan: 'Scan now',
  move: 'It is somewhere else now',
  moveTitle: 'Where is the folder now?',
  reconnect: 'Connect again',
  disconnect: 'Disconnect',
  disconnectTitle: (path: string) => `Disconnect ${path}?`,
  disconnectText:
    'Its photos leave the library and every share, unless they were also uploaded. No file is touched. If you connect it again, they come back with their albums and edits.',
  remove: 'Remove',
  removeTitle: (path: string) => `Remove ${path} for good?`,
  forgetText: (count: number) =>
    `Albumen forgets the albums, captions and other edits of ${files(count)}, and deletes their previews. This can’t be undone. No file in the folder is touched.`,

  problems: (count: number) => plural(count, 'problem'),
  moreProblems: (count: number) => `And ${formatNumber(count)} more.`,
  causes: {
    unreadable: 'The server can’t read it.',
    not_allowed: 'It is no longer under ALBUMEN_FOLDER_ROOTS.',
    not_mounted: 'Its disk isn’t mounted.',
    no_files: 'It has no photos any more, so its disk is probably not mounted.',
    being_written: 'It is still being written, and waits for the next scan.',
    empty: 'The file is empty.',
    link: 'Links aren’t followed.',
    archive: 'ZIPs aren’t opened. Unpack it, or upload it.',
    too_long: 'Its path is too long.',
    own_data: 'It holds Albumen’s own data or backups, and is left out.',
    sidecar: 'Its sidecar couldn’t be read whole.',
  } as Record<string, string>,
  otherCause: 'The scan failed. The server’s log says why.',

  missing: (count: number) => `${files(count)} missing`,
  missingTitle: 'Missing files',
  missingText:
    'These have left the folder, and so the library. If one returns, under any name, it comes back with its albums and edits.',
  showMore: 'Show more',
  forget: 'Forget them',
  forgetTitle: (count: number) => `Forget ${plural(count, 'missing file')}?`,
};
