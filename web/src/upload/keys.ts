// The uploader's keys in local storage, for those who look there without loading its code.

/** Under it a sender's unfinished files are noted. */
export const notesKey = (sender: string) => `unfinished uploads ${sender}`;

/** It is set once the user has heard enough of what a phone's picker changes. */
export const warnedKey = 'knows about originals';
