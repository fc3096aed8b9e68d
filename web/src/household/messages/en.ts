export default {
  whose: 'Whose photos',
  chosen: (choice: string) => `Whose photos: ${choice}`,
  choices: { both: 'Both', mine: 'Mine', theirs: 'Theirs' },
  someoneElses: 'someone else’s',
  ownedBy: (name: string) => `${name}’s`,
  nothingOfTheirs: 'Nothing of theirs is here',
  nothingOfTheirsText: 'You are looking only at what partners and shared albums add to your library.',
  showBoth: 'Show mine too',
};
