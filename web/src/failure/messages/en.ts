// By the server's failure codes.
export default {
  altered: 'The file changed on its way to the server. Upload it again.',
  empty: 'The file is empty.',
  not_media: 'The file isn’t a photo or a video.',
  truncated: 'The file is cut short.',
  damaged: 'The file is damaged, or of a kind that can’t be shown.',
  no_picture: 'The file holds no picture. It may be a sound recording.',
  no_clip: 'The photo holds no clip to play.',
  too_large: 'The picture is too large for this server to show.',
  crashed: 'The file couldn’t be read, and is probably damaged.',

  missing_decoder: 'The server lacks the program that reads this kind of file.',
  out_of_memory: 'The server has too little memory for this file.',
  killed: 'The server’s work on the file was cut off.',
  too_slow: 'The server took too long to read the file.',
  server_died: 'The server stopped each time that it worked on the file.',

  other: 'The file can’t be shown.',
};
