export default {
  altered: 'The file changed on its way to the server. Upload it again.',
  truncated: 'The file is cut short.',
  damaged: 'The file is damaged, or of a kind that can’t be shown.',
  notAMedium: 'The file isn’t a photo or a video.',
  tooLarge: 'The picture is too large for this server to show.',
  tooSlow: 'The server took too long to read the file.',
  missingProgram: 'The server lacks the program that reads this kind of file.',
  other: 'The file can’t be shown.',
};
