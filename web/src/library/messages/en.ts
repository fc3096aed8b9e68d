import { plural } from '../../i18n/format';

const items = (count: number) => plural(count, 'item');
const were = (count: number) => `${items(count)} ${count === 1 ? 'was' : 'were'}`;

export default {
  items,
  upload: 'Upload',
  chooseFiles: 'Choose files',
  chooseFolder: 'Choose a folder',
  drop: 'Drop to upload',
  uploadsStarting: 'Starting the upload…',
  uploadsHeld: 'Waiting for the network. Keep this page open, and your files will be uploaded.',
  dropText: 'Photos, videos or whole folders.',
  dropInto: (album: string) => `They go into “${album}”.`,

  noPhotos: 'Your photos will live here',
  noPhotosText: 'Choose photos, videos or whole folders, or drop them on this page.',
  noFavourites: 'No favourites yet',
  noFavouritesText: 'Give a photo a heart, and it shows up here.',
  noArchive: 'Nothing is archived',
  noArchiveText: 'What you archive leaves your timeline, but stays in its albums.',
  noTrash: 'The trash is empty',
  trashText: 'What is in the trash is deleted for good after 30 days.',
  onThisDay: 'On this day',
  noMemories: 'Nothing from this day',
  noMemoriesText: 'Photos that were taken on this date in earlier years show up here.',

  favourite: 'Add to favourites',
  unfavourite: 'Remove from favourites',
  favourited: {
    done: (count: number) => `${items(count)} added to favourites`,
    already: (count: number) => `${were(count)} among them already`,
  },
  unfavourited: {
    done: (count: number) => `${items(count)} removed from favourites`,
    already: (count: number) => `${were(count)} not among them`,
  },
  addToAlbum: 'Add to an album',
  download: 'Download',
  shareByLink: 'Share a link',
  saveToLibrary: 'Save to my library',
  notYours: (count: number) => `You can’t do that with ${count === 1 ? 'this item' : 'these items'} of someone else’s.`,
  passedOver: (count: number) =>
    `${items(count)} ${count === 1 ? 'is' : 'are'} someone else’s and will be left out, since you can’t do this with ${count === 1 ? 'it' : 'them'}.`,
  goOnWith: (count: number) => `Go on with ${items(count)}`,
  rotate: 'Rotate',
  rotated: (count: number) => `${items(count)} rotated`,
  crop: 'Crop and straighten',
  archive: 'Archive',
  archived: {
    done: (count: number) => `${items(count)} archived`,
    already: (count: number) => `${were(count)} archived already`,
  },
  unarchive: 'Unarchive',
  unarchived: {
    done: (count: number) => `${items(count)} back in your timeline`,
    already: (count: number) => `${were(count)} in your timeline already`,
  },
  stack: 'Stack',
  stacked: (count: number) => `${plural(count, 'file')} stacked`,
  unstack: 'Unstack',
  unstacked: (count: number) => `${plural(count, 'file')} unstacked`,
  topChanged: 'Changed the top of the stack',
  trash: 'Move to the trash',
  trashed: {
    done: (count: number) => `${items(count)} moved to the trash`,
    already: (count: number) => `${were(count)} in the trash already`,
  },
  restore: 'Restore',
  restored: {
    done: (count: number) => `${items(count)} restored`,
    already: (count: number) => `${were(count)} restored already`,
  },
  emptyTrash: 'Empty the trash',
  deleteForGood: 'Delete for good',
  deleteTitle: (count: number) => `Delete ${items(count)} for good?`,
  deleteText: 'This can’t be undone. All of this goes:',
  doomed(photos: number, videos: number, size: string) {
    const kinds = [photos && plural(photos, 'photo'), videos && plural(videos, 'video')].filter(Boolean);
    return `The ${photos + videos === 1 ? 'original' : 'originals'} of ${kinds.join(' and ')} (${size})`;
  },
  filesStay: (count: number) =>
    count === 1
      ? 'The file stays in its folder on the server, and Albumen won’t show it again.'
      : `${plural(count, 'file')} stay in their folders on the server, and Albumen won’t show them again.`,
  doomedClips: (count: number) => `The moving part of ${plural(count, 'Live Photo')}`,
  doomedDetails: 'Captions, keywords and other edits',
  deleted: (count: number) => `${items(count)} deleted for good`,
  notInTrash: (count: number) => `${were(count)} no longer in the trash`,
  gone: (count: number) => `${were(count)} no longer there`,

  editTags: 'Edit tags',
  giveStars: 'Give stars',
  editPlace: 'Set the place',
  revert: 'Back to what the file says',
  editDate: 'Edit date and time',
  date: 'Date and time',
  known: 'What is known',
  precisions: { time: 'Day and time', day: 'Only the day', month: 'Only the month', year: 'Only the year' },
  day: 'Day',
  month: 'Month',
  year: 'Year',
  allTheSameDate: (count: number) => `All ${items(count)} get the same date.`,
  earliestDate: 'Date and time of the earliest',
  originalUntouched: 'The original file isn’t changed.',
  keepSpacing: 'Shift the others by the same amount',
  lastBecomes: (date: string) => `The latest becomes ${date}.`,
  allTheSame: (count: number) => `All ${items(count)} get the same date and time.`,
  tooLate: 'The latest would then be too far in the future. Check the year.',
  dateChanged: (count: number) => `Changed the date of ${items(count)}`,
};
