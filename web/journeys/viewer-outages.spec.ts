import type { Page } from '@playwright/test';
import { video } from './support/files';
import { button, expect, expectAccessible, expectTiles, test, tile } from './support/test';
import { cut, days, info, storeUrl, viewer } from './viewing';

const interrupted = (page: Page) => page.locator('.slide:not([inert])').getByText('This didn’t load. Trying again…');
const unplayable = (page: Page) => page.getByText('This video can’t be played here');
const playedTo = (page: Page) => () => page.locator('video').evaluate((player: HTMLVideoElement) => player.currentTime);

test('the viewer and Info recover by themselves', async ({ page, user, watch }) => {
  await user.seed(days());
  await page.goto('/');
  await expect(tile(page, 'day3.png')).toBeVisible();
  const mendApi = await cut(page, watch, /media\/lookup/);
  const mendStore = await cut(page, watch, /preview/);
  await tile(page, 'day3.png').click();
  await button(page, 'Info').click();
  await expect(info(page)).toContainText('The server can’t be reached');
  await expect(interrupted(page)).toBeVisible();
  await expectAccessible(page);

  const refused = page.waitForEvent('requestfailed', (request) => request.url().includes('preview'));
  await mendApi();
  await expect(info(page)).toContainText('900 × 600');
  await refused;
  await expect(interrupted(page)).toBeVisible();
  await mendStore();
  await expect(page.getByRole('img', { name: 'day3.png' })).toHaveJSProperty('naturalWidth', 900);
  await expect(interrupted(page)).toBeHidden();
});

test('lists, tiles, the map and a photo opened by its address recover too', async ({ page, user, watch }) => {
  const [id = ''] = await user.seed(days().map((day) => ({ ...day, lat: 48.853, lon: 2.349 })));
  const mendList = await cut(page, watch, /api\/v1\/media/);
  const mendStore = await cut(page, watch, storeUrl);
  await page.goto('/');
  await expect(page.getByRole('main').getByText('The server can’t be reached')).toBeVisible();
  const refused = page.waitForEvent('requestfailed', (request) => storeUrl.test(request.url()));
  await mendList();
  await expectTiles(page, ['day3.png', 'day2.png', 'day1.png']);
  await refused;
  await expect(page.locator('.tile img')).toHaveCount(0);
  await mendStore();
  await expect(tile(page, 'day1.png').locator('img')).toHaveJSProperty('naturalWidth', 480);

  const mendLookUp = await cut(page, watch, /media\/lookup/);
  await page.goto(`/favourites?view=${id}`);
  await expect(page.getByRole('dialog').getByText('The server can’t be reached')).toBeVisible();
  await mendLookUp();
  await expect(viewer(page, 'day3.png')).toBeVisible();

  const mendMap = await cut(page, watch, /clusters|countries/);
  await page.goto('/places');
  await expect(page.getByRole('status').getByRole('button', { name: 'Close' })).toBeVisible();
  await mendMap();
  await expect(button(page, '3 items here')).toBeVisible();
  await expect(page.locator('.land')).toBeVisible();
});

test('a video that did not arrive is not called unplayable', async ({ page, user, watch }) => {
  const [, other] = await user.seed([{ file: video('film.mp4', 30) }, { file: video('other.mp4', 2) }]);
  const film = /originals|playback/;
  await page.goto('/');
  const mend = await cut(page, watch, film);
  await tile(page, 'film.mp4').click();
  await expect(interrupted(page).or(unplayable(page))).toBeVisible();
  expect(await unplayable(page).count()).toBe(0);
  await mend();
  await expect.poll(playedTo(page)).toBeGreaterThan(0);
  await expect(interrupted(page)).toBeHidden();

  await test.step('but one that the browser refuses is', async () => {
    const headers = { 'Access-Control-Allow-Origin': '*', 'Cache-Control': 'no-store' };
    await page.route(film, (route) => route.fulfill({ body: 'no video', contentType: 'video/mp4', headers }));
    await page.goto(`/?view=${other}`);
    await expect(unplayable(page)).toBeVisible();
  });
});
