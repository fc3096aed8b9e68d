export default {
  notice: 'This server was restored from an earlier copy. Check that you share only what you mean to.',
  review: 'Review',
  title: 'Review your sharing',
  explanation: (day: string) =>
    `On ${day} this server was restored from an earlier copy. A link, member or token that you removed after that copy was made may be back, and so may photos that you took out of a shared album.`,
  signIn: 'If you changed your password or two-step login lately, check those in Settings too.',
  phones: 'Photos that arrived after that copy are missing, so have your phone’s backup app send those days again.',
  albums: 'Shared albums',
  albumsText: 'Look at who can see each, and at what is in it.',
  noAlbums: 'You share no albums.',
  open: 'Open',
  openNamed: (title: string) => `Open ${title}`,
  who: 'Who sees it',
  whoNamed: (title: string) => `Who sees ${title}`,
  done: 'I have checked them',
};
