// Nothing that was chosen is forgotten: not by a closed tab, a dead connection or a session that ends.
import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import words from '../src/api/messages/en';
import { photo, sha256 } from './support/files';
import { button, expect, expectAccessible, pick, test, uploadPanel } from './support/test';
import { password, User } from './support/user';
import { answerPicker, holdPosts, namesIn, onDisk, onPuts, pickPaths } from './uploading';

const photos = (count: number) => Array.from({ length: count }, (_, at) => photo(`${at}.png`));
const leftovers = (page: Page, name: string) => uploadPanel(page).getByRole('group', { name });

/** Closes a tab, and opens another at an address. */
async function reopen(page: Page, url: string) {
  const next = await page.context().newPage();
  await page.close();
  await next.goto(url);
  return next;
}

test('a folder that is chosen again on another page still fills its album', async ({ page, user }, info) => {
  // More than are reserved at once, so that the server knows only some of them.
  const { folder } = onDisk(info, photos(80));
  const album = await api.createAlbum({ title: 'Trip' }, user.auth);
  let hanging = true;
  await onPuts(page, (_, count) => hanging && count > 3);
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(`/albums/${album.id}`);
  await pick(page, folder);
  await expect(uploadPanel(page)).toContainText('3 of 80');
  await page.getByRole('link', { name: 'Photos', exact: true }).click();
  await page.reload();
  await expect(leftovers(page, '77 files for “Trip”')).toContainText('Only you');
  await expectAccessible(page);

  hanging = false;
  await pick(page, folder);
  await expect(uploadPanel(page)).toContainText('77 added · 3 duplicates skipped');
  await expect(uploadPanel(page)).toContainText('Upload finished');
  await expect(uploadPanel(page)).toContainText('It went on to “Trip”');
  expect(await namesIn(user, album.id)).toHaveLength(80);
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('unfinished');
});

test('choosing one of four interrupted files leaves the other three listed', async ({ page, user }, info) => {
  const { paths } = onDisk(info, photos(4));
  const puts = await onPuts(page, () => true);
  await page.goto('/');
  await pickPaths(page, paths);
  await expect.poll(() => puts.length).toBe(4);

  const next = await reopen(page, '/');
  const chooseAgain = () => leftovers(next, '4 files').getByRole('button', { name: 'Choose files' }).click();
  await answerPicker(next, chooseAgain, paths.slice(0, 1));
  await expect(uploadPanel(next)).toContainText('1 added');
  await expect(uploadPanel(next)).toContainText('Some uploads aren’t finished');
  await expect(leftovers(next, '3 files')).toContainText('1.png, 2.png, 3.png');

  await button(next, 'Close').click();
  await next.reload();
  await leftovers(next, '3 files').getByRole('button', { name: 'Discard' }).click();
  await expect(uploadPanel(next)).toBeHidden();
  expect((await api.getMe(user.auth)).storage.reservedBytes).toBe(0);
  expect(await next.evaluate(() => Object.keys(localStorage).join())).not.toContain('unfinished');
});

test('storage that another device left held is named, and discarding frees it', async ({ page, ownServer }) => {
  const server = await ownServer({ ALBUMEN_DEFAULT_QUOTA: '1MiB' });
  const user = await User.signUp(page.context(), server.url);
  const album = await api.createAlbum({ title: 'Films' }, user.auth);
  await page.goto(server.url);
  await expect(page.getByText('Your photos will live here')).toBeVisible();
  const files = [{ name: 'film.mov', size: 1000 << 10, sha256: sha256('film') }];
  await api.reserveUploads({ albumId: album.id, files }, user.auth);
  await page.reload();
  await expect(leftovers(page, '1 file for “Films”')).toContainText(/film\.mov.*1,000.KiB of storage is held/);

  await button(page, 'Close').click();
  await pick(page, [photo('small.png', { padding: 100 << 10 })]);
  await expect(uploadPanel(page)).toContainText('the unfinished uploads below hold some of your storage');
  await expectAccessible(page);
  await button(page, 'Discard').click();
  await expect(uploadPanel(page)).toContainText('Upload finished');
  expect(await namesIn(user)).toEqual(['small.png']);
});

test('a guest finds what a closed tab left, but not what the server has checked since', async ({
  page,
  user,
}, info) => {
  const album = await api.createAlbum({ title: 'Wedding' }, user.auth);
  const { token } = await api.createLink(album.id, { uploadCapBytes: 1 << 20 }, user.auth);
  const { paths } = onDisk(info, photos(2));
  await page.context().clearCookies();
  await onPuts(page, (_, count) => count === 2);
  const checks = await holdPosts(page, /uploads\/receipts/);
  await page.goto(`/s/${token}`);
  await answerPicker(page, () => button(page, 'Add photos').click(), paths);
  await expect.poll(() => checks.count).toBe(1);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('mediaId');
  await expect.poll(async () => (await api.listMedia({}, user.auth)).items).toMatchObject([{ state: 'ready' }]);

  const next = await reopen(page, `/s/${token}`);
  await answerPicker(
    next,
    () => leftovers(next, '1 file').getByRole('button', { name: 'Choose files' }).click(),
    paths,
  );
  await expect(uploadPanel(next)).toContainText('Upload finished');
  expect(await namesIn(user, album.id)).toEqual(['0.png', '1.png']);
});

test('files that are picked offline wait for the network', async ({ page, context, user, watch }) => {
  watch.allow(/ERR_INTERNET_DISCONNECTED/);
  await page.goto('/');
  await expect(page.getByText('Your photos will live here')).toBeVisible();
  await context.setOffline(true);
  await pick(page, [photo('patient.png')]);
  await expect(page.getByText('Keep this page open, and your files will be uploaded')).toBeVisible();
  await context.setOffline(false);
  await expect(uploadPanel(page)).toContainText('1 added');
  expect(await namesIn(user)).toEqual(['patient.png']);
});

test('a connection that hangs at any step delays the upload, and no more', async ({ page, user }) => {
  const steps = {
    hashing: /hash\.worker/,
    reserving: /\/uploads$/,
    sending: /[?&](s|X-Amz-Signature)=/,
    completing: /uploads\/complete/,
    checking: /uploads\/receipts/,
  };
  const hung: string[] = [];
  for (const [step, address] of Object.entries(steps)) {
    await page.route(address, async (route) => {
      if (hung.includes(step)) await route.continue();
      else hung.push(step);
    });
  }
  await page.clock.install();
  await page.goto('/');
  await pick(page, [photo('stubborn.png')]);
  for (const step of Object.keys(steps)) {
    await expect.poll(() => hung).toContain(step);
    await page.clock.fastForward(61_000);
  }
  await expect(uploadPanel(page)).toContainText('1 added');
  expect(await namesIn(user)).toEqual(['stubborn.png']);
});

test('an upload goes on after a new login, and shows no names until then', async ({ page, user, watch }) => {
  watch.allow(/401/);
  const album = await api.createAlbum({ title: 'Trip' }, user.auth);
  const completing = await holdPosts(page, /uploads\/complete/);
  await page.goto(`/albums/${album.id}`);
  await pick(page, photos(2));
  await expect.poll(() => completing.count).toBe(1);
  await api.logOut(user.auth);
  completing.open();
  await expect(uploadPanel(page)).toContainText('Log in, and the upload goes on');
  await expect(uploadPanel(page)).not.toContainText('.png');

  await page.getByLabel('Email').fill(user.email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, 'Log in').click();
  await expect(uploadPanel(page)).toContainText('2 added');
  await expect(page.locator('.tile')).toHaveCount(2);
});

test('an upload waits while the server’s store is away, and says why', async ({ page, user, watch }) => {
  watch.allow(/503/);
  let away = true;
  const refusal = { status: 503, contentType: 'application/problem+json', json: { code: 'store_away' } };
  await page.route(/\/uploads$/, (route) => (away ? route.fulfill(refusal) : route.continue()));
  await page.goto('/');
  await pick(page, [photo('patient.png')]);
  await expect(uploadPanel(page)).toContainText('Waiting for the server');
  await expect(uploadPanel(page)).toContainText(words.codes.store_away);
  away = false;
  await expect(uploadPanel(page)).toContainText('1 added');
  expect(await namesIn(user)).toEqual(['patient.png']);
});
