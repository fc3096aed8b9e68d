import { formatNumber, plural } from '../../i18n/format';

const copies = (count: number) => plural(count, 'copy', 'copies');

export default {
  intro: 'What you move to the trash takes space until the trash is emptied. No original is ever changed.',
  kinds: {
    duplicates: { title: 'Duplicates', text: 'The same picture in another size, quality or format' },
    screenshots: { title: 'Screenshots', text: 'Pictures of a screen' },
    largest: { title: 'Largest files', text: 'The 100 that take the most space' },
    failed: { title: 'Files that failed', text: 'They can’t be shown, but can still be downloaded' },
    guessedDate: { title: 'Guessed date', text: 'The file doesn’t say when it was taken' },
    noPlace: { title: 'No place', text: 'They aren’t on the map' },
    noAlbum: { title: 'No album', text: 'They are in none of your albums' },
  },
  groups: (count: number) => plural(count, 'group'),
  nothing: 'Nothing to clean up here',
  open: (name: string) => `Open ${name}`,
  trashNamed: (name: string) => `Move ${name} to the trash`,

  noDuplicates: 'No duplicates',
  stillLooking: 'Some photos are still being compared, so more may show up.',
  spare: (groups: number, size: string) => `${plural(groups, 'group')}, whose spare copies take ${size}.`,
  keepAll: (count: number) => `Keep the best of ${formatNumber(count)} certain`,
  keepAllTitle: (count: number) => `Keep the best copy in ${plural(count, 'certain group')}?`,
  keepAllText: (size: string) =>
    `Each best copy gets the others’ albums, captions, tags, stars, people, date and place. The others (${size}) move to the trash.`,
  copiesOf: (name: string) => `Copies of ${name}`,
  certain: 'Certain',
  uncertain: 'Worth a look',
  best: 'Best',
  reasons: {
    own: 'it is yours, and not a guest’s',
    pixels: 'it has the most pixels',
    motion: 'it also moves',
    camera: 'it has the camera’s details',
    format: 'it is in the camera’s own format',
    size: 'it is the least compressed',
    first: 'it came first',
  },
  albums: (count: number) => plural(count, 'album'),
  keepNamed: (name: string) => `Keep ${name}`,
  keepBest: 'Keep the best',
  keepChosen: 'Keep the chosen one',
  distinct: 'Not duplicates',
  madeDistinct: 'They won’t be shown as duplicates again',
  nextGroups: 'Next groups',
  firstGroups: 'Back to the first',
  trashed: (count: number) => `${copies(count)} moved to the trash`,
  shared: (count: number) => `${copies(count)} kept, because merging would show more to those who see a shared album`,
  outdated: (count: number) => `${plural(count, 'group')} had changed meanwhile`,
};
