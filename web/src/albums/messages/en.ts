import { plural } from '../../i18n/format';

const were = (count: number) => `${plural(count, 'item')} ${count === 1 ? 'was' : 'were'}`;

function seenBy(people: (string | 0)[], linked: boolean): string {
  const all = [...people, linked && 'anyone with its link'].filter((who) => typeof who === 'string');
  return `Seen by ${new Intl.ListFormat('en-GB').format(all)}`;
}

export default {
  albums: (count: number) => plural(count, 'album'),
  noAlbums: 'No albums yet',
  noAlbumsText: 'Gather a trip, a year or a person. Albums can hold other albums.',
  emptyAlbum: 'This album is empty',
  emptyAlbumText: 'Upload files, or select some in your timeline and add them to it.',
  pickFromPhotos: 'Go to your photos',
  newAlbum: 'New album',
  newAlbumInside: 'New album inside',
  editAlbum: 'Edit album',
  create: 'Create',
  title: 'Title',
  description: 'Description',
  inside: 'Inside',
  noParent: 'No other album',
  insideHint: 'That album is shared without the albums inside it, so it doesn’t share this one.',
  sharesWhatIsInside: (title: string) =>
    `“${title}” is shared with the albums inside it, so its members or visitors see this one too.`,
  leavesShared: 'Whoever sees this album only through the one that it is in now will lose it.',
  moveSharesTitle: (title: string) => `Share “${title}” by moving it?`,
  becomeShared: (albums: number, items: number) => `That is ${plural(albums, 'album')} with ${plural(items, 'item')}.`,
  moveAndShare: 'Move and share',
  titleTaken: (title: string) => `You have an album “${title}” there already. Choose another title.`,
  yours: 'Yours',
  theirs: (owner: string) => `Shared by ${owner}`,
  onlyYou: 'Only you see it',
  seenBy: (members: number, linked: boolean) => seenBy([members && plural(members, 'member')], linked),
  seenWith: (owner: string, others: number, linked: boolean) =>
    seenBy([owner, others && plural(others, 'other member')], linked),
  sortBy: { newest: 'Show newest first', oldest: 'Show oldest first' },
  putInOrder: 'Put in order',
  orderTitle: (title: string) => `Order of “${title}”`,
  orderByTouch: 'Hold a photo, then drag it to its place. To move several, tap them first.',
  orderByMouse: 'Drag a photo to its place. To move several, click them first.',
  orderByKeys:
    'By keyboard, Shift with ←, →, Home or End moves a photo. Space selects, and Enter puts the selection in front of a photo.',
  toStart: 'Move to the start',
  toEnd: 'Move to the end',
  moved: 'Moved',
  movedTo: (place: number, count: number) => `Moved to place ${place} of ${count}`,
  tooManyToMove: (most: number) => `Move up to ${most} at a time.`,
  done: 'Done',
  zipHolds: (count: number, folders: boolean) =>
    `The ZIP holds ${plural(count, 'item')}${folders ? ', with a folder for each album' : ''}.`,
  downloadAlbum: 'Download album',
  deleteAlbum: 'Delete album',
  deleteTitle: (title: string) => `Delete “${title}”?`,
  deleteText: 'This can’t be undone. Your photos and videos stay in your library.',
  membersLose: (count: number) =>
    `${plural(count, 'member')} ${count === 1 ? 'loses' : 'lose'} the album. ` +
    'What they added stays in their own libraries, and you no longer see it.',
  linksEnd: (count: number) => `${plural(count, 'link')} ${count === 1 ? 'stops' : 'stop'} working.`,
  descriptionGoes: 'Its description is deleted.',
  innerMoveUp: (count: number) => `${plural(count, 'album')} inside it ${count === 1 ? 'moves' : 'move'} up a level.`,
  useAsCover: 'Use as the cover',
  coverChanged: 'Changed the album’s cover',
  removeFromAlbum: 'Remove from the album',
  removed: {
    done: (count: number) => `${plural(count, 'item')} removed from the album`,
    already: (count: number) => `${were(count)} out of it already`,
  },
  findOrCreate: 'Find an album, or name a new one',
  createNamed: (title: string) => `Create “${title}”`,
  chooseFromList: 'Choose the album from the list, where you can check who sees it.',
  audienceChanged: 'Who sees that album has just changed, so nothing was added. Check it and choose again.',
  added: (title: string) => ({
    done: (count: number) => `${plural(count, 'item')} added to “${title}”`,
    already: (count: number) => `${were(count)} in “${title}” already`,
  }),
};
