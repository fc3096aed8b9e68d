import type { Medium } from '../api/client';

const patienceMs = 45_000;

/** The address of what a slide shows first: a photo's preview, an animation, or a video's poster. */
export const pictureOf = ({ animated, playbackUrl, previewUrl }: Medium) => (animated && playbackUrl) || previewUrl;

/** Fetches a picture. It fails if that is refused or hangs. */
export function loadPicture(url: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const picture = new Image();
    const timer = setTimeout(fail, patienceMs);
    function settle() {
      clearTimeout(timer);
      picture.onload = picture.onerror = null;
    }
    function fail() {
      settle();
      picture.removeAttribute('src');
      reject(new Error('A picture did not load.'));
    }
    picture.onerror = fail;
    picture.onload = () => {
      settle();
      resolve(picture);
    };
    picture.src = url;
  });
}
