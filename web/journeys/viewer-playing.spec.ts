import type { Locator, Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import * as api from '../src/api/generated';
import { gif, livePhoto } from './moving';
import { motionPhoto, sha256, video } from './support/files';
import { button, choose, expect, test, tile } from './support/test';
import { days, viewer } from './viewing';

async function downloaded(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return readFileSync(await download.path());
}

test('Download gives all of a Live Photo, to its owner and to a visitor', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Alive' }, user.auth);
  const halves = livePhoto('IMG_1');
  const android = motionPhoto('moving.jpg');
  const files = [...halves, android].map((file) => ({ file }));
  const [still = '', , single = ''] = await user.seed(files, album.id);
  const { token } = await api.createLink(album.id, { allowDownloads: true, showPositions: true }, user.auth);
  async function expectBothHalves() {
    const entries = Object.entries(unzipSync(await downloaded(page)));
    const got = entries.map(([name, bytes]) => [name, sha256(Buffer.from(bytes))]);
    expect(got.sort()).toEqual(halves.map(({ name, buffer }) => [name, sha256(buffer)]));
  }

  for (const path of ['/', `/s/${token}`]) {
    await page.goto(`${path}?view=${still}`);
    await expectBothHalves();
    await page.goto(`${path}?view=${single}`);
    expect(sha256(await downloaded(page))).toBe(sha256(android.buffer));
  }
  await api.trashMedia({ ids: [still] }, user.auth);
  await page.goto(`/trash?view=${still}`);
  await expectBothHalves();
});

/** The colours that the screen shows in the upper left and the lower left quarter of an element. */
async function coloursDownTheLeft(page: Page, element: Locator) {
  const screenshot = await page.screenshot({ clip: (await element.boundingBox()) ?? undefined });
  return page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(4, 4).getContext('2d');
      canvas?.drawImage(picture, 0, 0, 4, 4);
      return [0, 3].map((y) => ((canvas?.getImageData(0, y, 1, 1).data[0] ?? 0) > 128 ? 'red' : 'blue'));
    },
    [...screenshot],
  );
}

test('a turned GIF and a turned Live Photo play turned', async ({ page, user }) => {
  const files = [gif('loop.gif'), ...livePhoto('IMG_1')].map((file) => ({ file }));
  const [loop, still] = await user.seed(files);
  async function expectTurned(moving: Locator) {
    await expect.poll(() => moving.boundingBox()).toMatchObject({ width: 240, height: 320 });
    await expect.poll(() => coloursDownTheLeft(page, moving)).toEqual(['red', 'blue']);
  }

  await page.goto(`/?view=${loop}`);
  await choose(page, 'Rotate');
  await expect(page.getByRole('img', { name: 'loop.gif' })).toHaveJSProperty('naturalWidth', 120);
  const animation = page.locator('img[src*="originals"]');
  await expect(animation).toHaveJSProperty('naturalWidth', 160);
  await expectTurned(animation);

  await page.goto(`/?view=${still}`);
  await choose(page, 'Rotate');
  await expect(page.getByRole('img', { name: 'IMG_1.jpg' })).toHaveJSProperty('naturalWidth', 120);
  await button(page, 'Live').click();
  await expect
    .poll(() => page.locator('video').evaluate((clip: HTMLVideoElement) => clip.currentTime))
    .toBeGreaterThan(0);
  await expectTurned(page.locator('video'));
});

test('Space pauses a video and the arrows step, wherever the last click was', async ({
  page,
  user,
  watch,
  browserName,
}) => {
  // WebKit's own play button leaves its promise unhandled when the video goes before it has started.
  if (browserName === 'webkit') watch.allow(/^Unhandled Promise Rejection: AbortError/);
  await user.seed([...days(2), { file: video('film.mp4', 300), takenLocal: '2024-05-01T20:00:00' }]);
  const player = page.locator('video');
  const seconds = () => player.evaluate((element: HTMLVideoElement) => element.currentTime);
  async function expectSpaceToToggle() {
    for (let presses = 0; presses < 2; presses++) {
      const paused = await player.evaluate((element: HTMLVideoElement) => element.paused);
      await page.keyboard.press('Space');
      await expect(player).toHaveJSProperty('paused', !paused);
    }
  }
  await page.goto('/');
  await tile(page, 'day2.png').click();
  await button(page, 'Next').click();
  await expect.poll(seconds).toBeGreaterThan(0);
  await expectSpaceToToggle();
  await page.keyboard.press('Space');
  const before = await seconds();
  await page.keyboard.press('Shift+ArrowRight');
  expect(await seconds()).toBeCloseTo(before + 5, 0);

  const { width = 0, height = 0 } = (await player.boundingBox()) ?? {};
  const spots = {
    picture: [width / 2, height / 3],
    'seek bar': [width / 2, height - 20],
    'play button': [24, height - 48],
  };
  for (const [spot, [x = 0, y = 0]] of Object.entries(spots)) {
    await test.step(`after a click on its ${spot}`, async () => {
      await player.click({ position: { x, y } });
      await expect(player).not.toBeFocused();
      await page.keyboard.press('ArrowRight');
      await expect(viewer(page, 'day1.png')).toBeVisible();
      await page.keyboard.press('ArrowLeft');
      await expect.poll(seconds).toBeGreaterThan(0);
    });
  }
  await test.step('the seek bar can still be dragged', async () => {
    await player.hover({ position: { x: width / 4, y: height - 20 } });
    await page.mouse.down();
    await expect.poll(seconds).toBeGreaterThan(30);
    await player.hover({ position: { x: width * 0.7, y: height - 20 } });
    await page.mouse.up();
    expect(await seconds()).toBeGreaterThan(180);
    await expect.poll(() => player.evaluate(({ seeking }: HTMLVideoElement) => seeking)).toBe(false);
  });
  await player.focus();
  await expectSpaceToToggle();
});
