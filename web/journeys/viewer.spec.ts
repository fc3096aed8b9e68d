import type { Page } from '@playwright/test';
import { getMedium } from '../src/api/generated';
import { motionPhoto, photo, sha256, video } from './support/files';
import { button, choose, expect, expectAccessible, expectTiles, phone, test, tile } from './support/test';

const three = [3, 2, 1].map((day) => ({
  file: photo(`day${day}.png`, { width: 900, height: 600 }),
  takenLocal: `2024-05-0${day}T10:00:00`,
}));
const viewer = (page: Page, name: string) => page.getByRole('dialog', { name });
const shownWidth = async (page: Page, name: string) => (await page.getByRole('img', { name }).boundingBox())?.width;

test('keys, zoom, the slideshow and the address', async ({ page, user }) => {
  const ids = await user.seed(three);
  await page.goto('/');
  const neighbour = page.waitForRequest(new RegExp(`${ids[1]}.*preview`));
  await tile(page, 'day3.png').click();
  await expect(page).toHaveURL(`/?view=${ids[0]}`);
  await neighbour;

  await expect.poll(() => shownWidth(page, 'day3.png')).toBe(1200);
  await page.mouse.dblclick(640, 400);
  await expect.poll(() => shownWidth(page, 'day3.png')).toBe(3000);
  await page.keyboard.press('0');
  await page.keyboard.press('ArrowRight');
  await expect(viewer(page, 'day2.png')).toBeVisible();
  await page.reload();
  await expect(viewer(page, 'day2.png')).toBeVisible();

  await choose(page, 'Slideshow');
  const shown = (name: string) => viewer(page, 'Slideshow').getByRole('img', { name });
  await expect(shown('day1.png')).toBeVisible();
  await page.keyboard.press('Space');
  await expect(page).toHaveURL(/play=1/);
  await page.goBack();
  await expect(viewer(page, 'day1.png')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(tile(page, 'day1.png')).toBeFocused();
});

test('a caption, a date and a turn leave the original as it was', async ({ page, user }) => {
  const [id = ''] = await user.seed(three);
  await page.goto(`/?view=${id}`);
  await button(page, 'Info').click();
  const info = page.getByRole('complementary', { name: 'Info' });
  await expect(info).toContainText('900 × 600');
  await expectAccessible(page);

  await page.getByLabel('Caption').fill('At the lake');
  await page.keyboard.press('Enter');
  await button(page, 'Edit date and time').click();
  await page.getByLabel('Date and time', { exact: true }).fill('2019-12-24T18:30');
  await button(page, 'Save').click();
  await expect(info).toContainText('24 December 2019');
  await choose(page, 'Rotate');
  await expect(page.getByRole('img', { name: 'At the lake' })).toHaveJSProperty('naturalWidth', 600);
  await page.keyboard.press('Escape');
  await expectTiles(page, ['day2.png', 'day1.png', 'day3.png']);

  const { originalUrl = '' } = await getMedium(id, user.auth);
  expect(sha256(await (await page.request.get(originalUrl)).body())).toBe(sha256(three[0]?.file.buffer ?? ''));
});

test('a video seeks, and a live photo plays', async ({ page, user }) => {
  await user.seed([
    { file: video('film.mp4', 30), takenLocal: '2024-05-02T10:00:00' },
    { file: motionPhoto('moving.jpg'), takenLocal: '2024-05-01T10:00:00' },
  ]);
  await page.goto('/');
  await expect(tile(page, 'film.mp4')).toHaveText('0:30');
  await expect(tile(page, 'moving.jpg')).toHaveText('LIVE');
  await tile(page, 'film.mp4').click();
  const player = page.locator('video');
  const playedTo = () =>
    player.evaluate(({ played }: HTMLVideoElement) => played.length && played.end(played.length - 1));
  await expect.poll(playedTo).toBeGreaterThan(0);
  await player.evaluate((element: HTMLVideoElement) => (element.currentTime = 20));
  await expect.poll(playedTo).toBeGreaterThan(20);
  expect(await player.evaluate(({ played }: HTMLVideoElement) => played.length)).toBe(2);

  await button(page, 'Next').click();
  await expect(player).toBeHidden();
  await button(page, 'Live').click();
  await expect.poll(playedTo, { intervals: [50] }).toBeGreaterThan(0);
});

test.describe('on a phone', () => {
  test.use({ ...phone, colorScheme: 'dark' });

  test('swipe, pinch, pull down and hold', { tag: '@chromium' }, async ({ page, context, user }) => {
    await user.seed(three);
    const devtools = await context.newCDPSession(page);
    const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...points: [number, number][]) =>
      devtools.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    async function drag(from: [number, number][], to: [number, number][]) {
      await touch('touchStart', ...from);
      await touch('touchMove', ...to);
      await touch('touchEnd');
    }

    await page.goto('/');
    await tile(page, 'day3.png').tap();
    await expect.poll(() => shownWidth(page, 'day3.png')).toBe(390);
    await drag([[300, 420]], [[80, 420]]);
    await expect.poll(() => shownWidth(page, 'day2.png')).toBe(390);
    // prettier-ignore
    await drag([[150, 420], [250, 420]], [[100, 420], [300, 420]]);
    await expect.poll(() => shownWidth(page, 'day2.png')).toBeCloseTo(780, 0);
    await choose(page, 'Zoom out');
    await drag([[200, 400]], [[200, 650]]);
    await expect(page.getByRole('dialog')).toBeHidden();

    const { x = 0, y = 0 } = (await tile(page, 'day3.png').boundingBox()) ?? {};
    await touch('touchStart', [x + 60, y + 60]);
    await expect(page.getByText('1 selected')).toBeVisible();
    await touch('touchEnd');
    await tile(page, 'day1.png').tap();
    await expect(page.getByText('2 selected')).toBeVisible();
    await expectAccessible(page);
  });
});
