import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { rareVideo } from './support/files';
import { expect, test } from './support/test';

const converting = (page: Page) => page.getByText('This video is being prepared for playback.');

async function expectPlaying(page: Page, url: RegExp) {
  const player = page.locator('video');
  await expect(player).toHaveAttribute('src', url);
  await expect.poll(() => player.evaluate((video: HTMLVideoElement) => video.currentTime)).toBeGreaterThan(0);
}

/** Makes it seem that no playback copy is finished, until the returned function is called. */
async function holdCopiesBack(page: Page) {
  let held = true;
  await page.route(/media\/lookup/, async (route) => {
    const response = await route.fetch();
    const { items } = (await response.json()) as { items: api.Medium[] };
    await route.fulfill({
      response,
      json: { items: items.map((item) => (held ? { ...item, playbackUrl: '' } : item)) },
    });
  });
  return () => (held = false);
}

test('a browser plays the original if it can, and otherwise the copy', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Films' }, user.auth);
  const [id = ''] = await user.seed([{ file: rareVideo('film.mp4', 20) }], album.id);
  const finishCopies = await holdCopiesBack(page);
  await page.goto(`/?view=${id}`);
  await expectPlaying(page, /originals/);

  await test.step('if the original fails, the copy plays as soon as there is one', async () => {
    const headers = { 'Access-Control-Allow-Origin': '*', 'Cache-Control': 'no-store' };
    await page.route(/originals/, (route) => route.fulfill({ body: 'no video', contentType: 'video/mp4', headers }));
    await page.reload();
    await expect(converting(page)).toBeVisible();
    finishCopies();
    // The server says nothing of a copy that only this journey has held back, so another change stands in for its hint.
    await api.createAlbum({ title: 'Another' }, user.auth);
    await expectPlaying(page, /playback/);
    await page.unrouteAll({ behavior: 'wait' });
  });

  await test.step('a visitor gets the original only with downloads, and then without its position', async () => {
    const closed = await api.createLink(album.id, { allowDownloads: false }, user.auth);
    await page.goto(`/s/${closed.token}?view=${id}`);
    await expectPlaying(page, /playback/);
    const open = await api.createLink(album.id, { allowDownloads: true, showPositions: false }, user.auth);
    await page.goto(`/s/${open.token}?view=${id}`);
    await expectPlaying(page, /api\/linked/);
  });
});
