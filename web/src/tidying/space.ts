import type { Medium } from '../api/client';

/** What a medium takes together with its clip and its earlier files, which go to the trash with it. */
export const spaceOf = ({ size, clipSize = 0, earlierFiles = [] }: Medium) =>
  earlierFiles.reduce((sum, file) => sum + file.size, size + clipSize);
