import { formatNumber, plural } from '../../i18n/format';

const items = (count: number) => plural(count, 'item');

export default {
  addTag: 'Add a tag',
  addTagHint: 'Press Enter after each. Put parents first, as in Places > France > Paris.',
  suggestions: 'Suggestions',
  removeTag: (tag: string) => `Remove ${tag}`,
  onSome: (count: number, total: number) => `${formatNumber(count)} of ${formatNumber(total)}`,
  moreTags: (count: number) => `${plural(count, 'more tag')}. Type to find one.`,
  tagsChanged: (count: number) => `Changed the tags of ${items(count)}`,

  stars: (count: number) => (count ? plural(count, 'star') : 'No stars'),
  starsChanged: (count: number) => `Changed the stars of ${items(count)}`,

  town: 'Town or coordinates',
  townHint: 'Such as “Paris, Texas” or “48.858, 2.294”. Or click on the map.',
  noTown: 'No town of that name is known.',
  map: 'Map on which to choose the place',
  choosePlace: 'Choose a town, or click on the map.',
  removePlace: 'Remove the place',
  placeChanged: (count: number) => `Changed the place of ${items(count)}`,
  placeRemoved: (count: number) => `Removed the place of ${items(count)}`,

  revertText: 'What was set here gives way to what each photo’s XMP sidecar says, or else the original.',
  fields: {
    caption: 'Caption',
    title: 'Title',
    tags: 'Tags',
    rating: 'Stars',
    label: 'Label',
    position: 'Place',
    taken: 'Date and time',
  },
  chooseField: 'Choose at least one field.',
  revert: 'Go back',
  reverted: (count: number) => `${items(count)} going back to what the file says`,
  nothingChanged: 'There was nothing to change',
};
