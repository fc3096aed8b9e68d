import { formatNumber, plural } from '../../i18n/format';

const items = (count: number) => plural(count, 'item');

export default {
  intro:
    'Share your library with someone you live with. Their timeline, search, map and people then hold your photos too, and new ones appear by themselves.',
  share: 'Share your library',
  shareWith: (name: string) => `Share your library with ${name}`,
  email: 'Email',
  emailHint: 'They need an account on this server, and see nothing until they accept.',
  extent: 'What they see',
  extents: { all: 'The whole library', fromDate: 'What was taken from a date on' },
  extentHint: 'With the places and the people in it. Your archive and your trash are never shared.',
  firstDay: 'First day',
  allowEditing: 'Allow editing',
  allowEditingHint:
    'They can change captions, dates, places, tags and crops, see what a crop cut away, and show your photos to others through their albums and links. They can never delete.',
  changeHint: 'It takes effect at once, in their albums and links too.',
  offer: 'Send the offer',

  received: (name: string) => `You see ${name}’s library`,
  offered: (name: string) => `${name} offers you their library`,
  notReceived: (name: string) => `You don’t see ${name}’s library`,
  onlyTheyOffer: 'Only they can offer it',
  yoursStays: 'Accepting doesn’t share yours',
  given: (name: string) => `${name} sees your library`,
  waiting: (name: string) => `${name} hasn’t accepted your library yet`,
  notGiven: (name: string) => `${name} doesn’t see your library`,
  whole: 'All of it',
  from: (day: string) => `From ${day} on`,
  toView: 'To view',
  toEdit: 'To view and edit',
  accept: 'Accept',
  accepted: (name: string) => `${name}’s photos are now in your timeline`,
  decline: 'Decline',
  withdraw: 'Withdraw',
  change: 'Change',
  shareBack: 'Share back',

  end: { given: 'Stop sharing', received: 'Stop seeing', both: 'End the partnership' },
  endTitle: {
    given: (name: string) => `Stop sharing your library with ${name}?`,
    received: (name: string) => `Stop seeing ${name}’s library?`,
    both: (name: string) => `End the partnership with ${name}?`,
  },
  endText: 'It takes effect at once, and nobody’s own photos are deleted. Starting again takes a new offer.',
  ends: {
    theyLose: (name: string) => `Your photos leave ${name}’s timeline, search, albums and links.`,
    theyKeep: (name: string) => `${name} keeps the copies that they saved, and their edits to your photos stay.`,
    youLose: (name: string) => `${name}’s photos leave your timeline, search, favourites, albums and links.`,
    youKeep: 'You keep what you saved to your library. Save now what else you want to keep.',
    youStillSee: (name: string) => `You still see ${name}’s library.`,
    theyStillSee: (name: string) => `${name} still sees your library.`,
    albumsStay: 'Albums that you are both members of stay shared.',
  },

  meaning: 'What sharing means',
  meaningText: 'It goes one way until it is returned, and either of you can end it at any time.',
  sharedHeading: 'A partner gets',
  shared: [
    'Your photos and videos, with their captions, tags, places and the names of the people in them.',
    'Your originals, to download or to save to their own library. Such a copy is theirs for good.',
    'Your photos for their own albums. Others see them there only if you allow editing.',
  ],
  privateHeading: 'A partner never gets',
  private: [
    'Your archive and your trash.',
    'Your albums, favourites, stars and saved searches.',
    'The libraries that others share with you.',
    'A way to delete your photos, or to use up your storage.',
  ],

  saving: (at: number, count: number) =>
    count > 1 ? `Saving ${formatNumber(at)} of ${formatNumber(count)}. Keep this page open.` : 'Saving…',
  saved: (count: number) => `${items(count)} saved to your library`,
  reduced: (count: number) => `${items(count)} came as a smaller copy, because the original says where it was taken`,
  hadAlready: (count: number) => `${items(count)} ${count === 1 ? 'was' : 'were'} in your library already`,
  notSaved: (count: number) => `${items(count)} couldn’t be saved`,

  showInTimeline: 'Show in my timeline',
  showInTimelineHint: 'And in your search. It takes none of your storage.',
  showContributionsHint: 'The photos that others add. They take none of your storage.',
  insideHaveOwnSwitch: 'Each album inside has a switch of its own.',
  partnersInAlbum:
    'A partner’s photos go only into your own albums. Others see them there only if that partner allows editing.',
};
