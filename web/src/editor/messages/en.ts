import { plural } from '../../i18n/format';

export default {
  picture: 'The whole photo',
  kept: 'The part that is kept',
  corners: { nw: 'Top left corner', ne: 'Top right corner', sw: 'Bottom left corner', se: 'Bottom right corner' },
  straighten: 'Straighten',
  flip: 'Flip',
  shape: 'Shape',
  free: 'Free',
  original: 'Original',
  square: 'Square',
  reset: 'Reset',
  hint: 'The original is kept. People you share with get only the cropped picture.',
  stacked: 'The other files of this stack stay uncropped, also where they are shared.',
  wholeStack: (count: number) => `Also edit ${plural(count, 'other file')} of this stack`,
  edited: 'Photo edited',
  editedFiles: (count: number) => `${plural(count, 'file')} edited`,
  downloadTitle: 'Download the edits or the original?',
  downloadText: 'An edited photo comes as a JPEG at full size, without its date, place and camera.',
  downloadEdited: 'As edited',
  downloadOriginal: 'Original',
};
