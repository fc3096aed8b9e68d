// What the shared controls do with double taps, slow requests, outages and errors.
import type { Page, Route } from '@playwright/test';
import * as api from '../src/api/generated';
import { photo } from './support/files';
import { button, choose, expect, expectAccessible, phone, pick, select, test, tile } from './support/test';
import type { User } from './support/user';
import { doubleTap } from './taps';

const three = [3, 2, 1].map((day) => ({ name: `${day}.png`, takenLocal: `2024-05-0${day}T10:00:00` }));
const trashOf = async (user: User) =>
  (await api.listMedia({ shelf: 'trash' }, user.auth)).items.map(({ name }) => name);
const albumList = /\/api\/v1\/albums\?/;

/** Holds back the next request to a URL, and answers with it once it was made. */
async function holdBack(page: Page, url: string | RegExp) {
  let arrived: (route: Route) => void = () => {};
  const request = new Promise<Route>((resolve) => (arrived = resolve));
  await page.route(url, arrived, { times: 1 });
  return { request };
}

test('a double click on the viewer’s trash takes one photo, though the first has been answered', async ({
  page,
  user,
}) => {
  await user.seed(three);
  await page.goto('/');
  await tile(page, '3.png').click();
  const trash = button(page, 'Move to the trash');
  await doubleTap(page, trash, async () => {
    await expect(page.getByRole('dialog', { name: '2.png' })).toBeVisible();
    await expect(trash).toBeEnabled();
  });
  // A later change shows that nothing is still on its way.
  await button(page, 'Add to favourites').click();
  await expect(page.getByRole('dialog', { name: '2.png' }).getByLabel('Remove from favourites')).toBeVisible();
  expect(await trashOf(user)).toEqual(['3.png']);
});

test('Delete pressed twice at once takes one photo, and R twice turns twice', async ({ page, user }) => {
  const ids = await user.seed(three);
  await page.clock.install();
  await page.goto('/');
  await tile(page, '3.png').click();
  await expect(button(page, 'Move to the trash')).toBeVisible();
  await page.clock.pauseAt(Date.now() + 3600_000);
  await page.keyboard.press('Delete');
  await expect(page.getByRole('dialog', { name: '2.png' })).toBeVisible();
  await page.keyboard.press('Delete');
  await page.clock.resume();
  await page.keyboard.press('r');
  await page.keyboard.press('r');
  await expect.poll(async () => (await api.getMedium(ids[1] ?? '', user.auth)).rotation).toBe(180);
  expect(await trashOf(user)).toEqual(['3.png']);
});

test.describe('on a phone', () => {
  test.use(phone);

  test('the second tap of a double tap doesn’t reach the dialog that the first opened', async ({
    page,
    context,
    user,
  }) => {
    await api.createAlbum({ title: 'Trip' }, user.auth);
    await page.goto('/albums');
    const box = await button(page, 'New album').boundingBox();
    const touchPoints = [{ x: (box?.x ?? 0) + 20, y: (box?.y ?? 0) + 20 }];
    const devtools = await context.newCDPSession(page);
    // The taps carry their own times, so they are a double tap however slow the machine is.
    const start = Date.now() / 1000;
    async function tapAt(timestamp: number) {
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
      await devtools.send('Input.dispatchTouchEvent', {
        type: 'touchEnd',
        touchPoints: [],
        timestamp: timestamp + 0.02,
      });
    }
    await tapAt(start);
    await expect(page.getByRole('dialog')).toBeVisible();
    const opened = await page.getByRole('dialog').elementHandle();
    await tapAt(start + 0.45);
    await page.getByLabel('Description').tap();
    await expect(page.getByLabel('Description')).toBeFocused();
    expect(await opened?.evaluate((dialog) => dialog.isConnected)).toBe(true);
    await tapAt(start + 60);
    await expect(page.getByRole('dialog')).toBeHidden();
  });
});

test('a dialog opens once, keeps typed text, and stays until its request is answered', async ({ page, user }) => {
  await page.goto('/');
  await expect(page.getByText('Your photos will live here')).toBeVisible();
  const code = await holdBack(page, '**/assets/ShortcutsDialog*.js');
  await page.keyboard.press('?');
  await page.keyboard.press('?');
  await (await code.request).continue();
  await expect(page.getByRole('dialog')).toHaveCount(1);
  await page.mouse.click(5, 5);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.getByRole('link', { name: 'Albums' }).click();
  await button(page, 'New album').click();
  await page.getByLabel('Title').fill('   ');
  await button(page, 'Create').click();
  await expect(page.getByRole('alert')).toHaveText('Title: Fill this in.');
  await page.getByLabel('Title').fill('Trip');
  await page.mouse.click(5, 5);

  const creation = await holdBack(page, '**/api/v1/albums');
  await button(page, 'Create').click();
  const held = await creation.request;
  await expect(button(page, 'Cancel')).toBeDisabled();
  for (const name of ['Cancel', 'Close', 'Create']) await button(page, name).click({ force: true });
  for (let press = 0; press < 3; press++) await page.keyboard.press('Escape');
  await page.goBack();
  await expect(page.getByRole('dialog')).toContainText('Waiting for the server');
  await expectAccessible(page);
  await held.continue();
  await expect(page.getByRole('heading', { name: 'Trip' })).toBeVisible();
  expect((await api.listAlbums({}, user.auth)).items.map(({ title }) => title)).toEqual(['My photos', 'Trip']);
});

test('a dead connection ends, and the page loads again by itself', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Trip' }, user.auth);
  await page.clock.install();
  await page.route(albumList, () => {});
  const asked = page.waitForRequest(albumList);
  await page.goto(`/albums/${album.id}`);
  await asked;
  await page.clock.fastForward(21_000);
  await expect(page.getByText('That didn’t load')).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByRole('heading', { name: 'Trip' })).toBeVisible();

  await choose(page, 'Edit album');
  await page.getByLabel('Description').fill('Spring');
  const saving = await holdBack(page, `**/api/v1/albums/${album.id}`);
  await button(page, 'Save').click();
  await saving.request;
  await page.clock.fastForward(61_000);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('It may have made the change');
  await button(page, 'Save').click();
  await expect(page.getByRole('main').getByText('Spring')).toBeVisible();
});

test('on a slow line, every tap is answered before what it asks for arrives', async ({ page, user }) => {
  await user.seed(three);
  await page.goto('/');
  const bar = page.locator('.wait-bar');
  async function expectWait(url: RegExp, tap: () => Promise<unknown>, sign = bar) {
    const { request } = await holdBack(page, url);
    await tap();
    const held = await request;
    await expect(sign).toBeVisible();
    await held.continue();
    await expect(sign).toBeHidden();
  }

  await expectWait(
    /assets\/UploadPanel.*js/,
    () => pick(page, [photo('4.png')]),
    page.getByText('Starting the upload'),
  );
  await expectWait(/assets\/Viewer.*js/, () => tile(page, '3.png').click());
  await expectWait(/media\/edit/, () => choose(page, 'Rotate'));
  await expectWait(/assets\/DateDialog.*js/, () => choose(page, 'Edit date and time'));
  await expect(page.getByLabel('Date and time', { exact: true })).toBeVisible();
});

test('a page or a dialog that breaks, or whose code doesn’t arrive, offers another try', async ({
  page,
  user,
  watch,
}) => {
  watch.allow(/ERR_FAILED/, /each_key_duplicate/);
  await user.seed([{ name: 'one.png' }]);
  const listTwice = async (route: Route) => {
    const { items } = await (await route.fetch()).json();
    await route.fulfill({ json: { items: [...items, ...items] } });
  };
  await page.route('**/assets/AlbumsPage*.js', (route) => route.abort());
  await page.goto('/albums');
  await expect(page.getByText('A part of the app didn’t load')).toBeVisible();
  await page.unrouteAll();
  await page.route(albumList, listTwice);
  await button(page, 'Try again').click();
  await expect(page.getByText('Something went wrong')).toBeVisible();
  await page.unroute(albumList);
  await button(page, 'Try again').click();
  await expect(page.getByRole('link', { name: 'My photos' })).toBeVisible();

  await page.route('**/assets/AddToAlbumDialog*.js', (route) => route.abort());
  await page.goto('/');
  await select(page, 'one.png');
  await button(page, 'Add to an album').click();
  await expect(page.getByText('A part of the app didn’t load')).toBeVisible();
  await page.unrouteAll();
  const reloaded = page.waitForEvent('load');
  await button(page, 'Try again').click();
  await reloaded;
  await page.route(albumList, listTwice);
  await select(page, 'one.png');
  await button(page, 'Add to an album').click();
  await expect(page.getByRole('dialog', { name: 'That didn’t load' })).toContainText('Try again');
  await expectAccessible(page);
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('an English browser shows no English, and none of the server’s words, in Korean', async ({
  page,
  user,
  watch,
}) => {
  watch.allow(/422/);
  await api.createAlbum({ title: 'Trip' }, user.auth);
  await page.addInitScript(() => localStorage.setItem('language', 'ko'));
  await page.goto('/albums');
  await button(page, '새 앨범').click();
  await button(page, '만들기').click();
  await expect(page.getByRole('alert')).toHaveText('제목: 입력해 주세요.');

  const tooLong = { title: 'x'.repeat(300) };
  await page.route('**/api/v1/albums', (route) => route.continue({ postData: tooLong }));
  await page.getByLabel('제목').fill('여행');
  await button(page, '만들기').click();
  await expect(page.getByRole('alert')).toHaveText('입력한 내용이 너무 길거나 허용 범위를 벗어났습니다.');
});
