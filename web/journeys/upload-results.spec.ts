// "Upload finished" means stored, checked, and where it was meant to go. Anything else is said as it is.
import type { Page } from '@playwright/test';
import { rmSync } from 'node:fs';
import * as api from '../src/api/generated';
import { photo, video } from './support/files';
import { button, expect, expectAccessible, phone, pick, test, uploadPanel } from './support/test';
import { User } from './support/user';
import { answerPicker, holdPosts, namesIn, onDisk, onPuts, pickPaths } from './uploading';

const heading = (page: Page) => uploadPanel(page).getByRole('heading', { level: 2 });
const remarkOn = (page: Page, name: string) => uploadPanel(page).getByRole('listitem').filter({ hasText: name });
const other = (name: string, text: string) => ({ name, mimeType: '', buffer: Buffer.from(text) });

test('nothing is finished before the server has checked it, and what can’t be shown is named', async ({
  page,
  user,
}) => {
  const checks = await holdPosts(page, /uploads\/receipts/);
  const cut = [photo('cut.png'), video('cut.mov', 2)].map((file) => ({ ...file, buffer: file.buffer.subarray(0, 90) }));
  await page.goto('/');
  await pick(page, [photo('good.png'), ...cut, other('text.jpg', 'words')]);
  await expect(heading(page)).toHaveText('The server is checking the files');
  await expect(uploadPanel(page)).toContainText('0 of 4');

  checks.open();
  await expect(uploadPanel(page)).toContainText('1 added · 3 can’t be shown');
  await expect(heading(page)).toHaveText('Some files need your attention');
  await expect(remarkOn(page, 'cut short')).toContainText('cut.png, cut.mov');
  await expect(remarkOn(page, 'text.jpg')).toContainText(/isn’t a photo or a video.*keep your copy/);
  expect(await namesIn(user)).toHaveLength(4);
  await expectAccessible(page);

  await button(page, 'Close').click();
  await pick(page, cut);
  await expect(uploadPanel(page)).toContainText('2 can’t be shown');
});

test('bytes that arrive garbled are sent again, and given up if they always are', async ({ page, user }) => {
  let garbledLeft = 1;
  let secondParts = 0;
  await onPuts(page, async (route) => {
    if (!/[?&](part|partNumber)=2(&|$)/.test(route.request().url())) return false;
    secondParts++;
    if (garbledLeft-- <= 0) return false;
    await route.continue({ postData: Buffer.alloc(100, 'x') });
    return true;
  });
  const twoParts = (name: string) => photo(name, { padding: (16 << 20) + 100 - photo(name).buffer.length });
  await page.goto('/');
  await pick(page, [twoParts('once.png')]);
  await expect(heading(page)).toHaveText('Upload finished');
  expect(secondParts).toBe(2);
  expect((await api.listMedia({}, user.auth)).items).toMatchObject([{ name: 'once.png', state: 'ready' }]);

  garbledLeft = Infinity;
  await pick(page, [twoParts('always.png')]);
  await expect(remarkOn(page, 'always.png')).toContainText('It kept arriving damaged');
  await expect(heading(page)).toHaveText('Some files weren’t uploaded');
  expect(await namesIn(user)).toEqual(['once.png']);
});

test('a duplicate says what it was, and a sidecar is no warning', async ({ page, user }) => {
  const names = ['plain.png', 'trashed.png', 'archived.png', 'outside.png'];
  const album = await api.createAlbum({ title: 'Trip' }, user.auth);
  const seeds = [{ name: 'plain.png' }, { name: 'trashed.png' }, { name: 'archived.png', archived: true }];
  const [, trashed = ''] = await user.seed(seeds, album.id);
  await user.seed([{ name: 'outside.png' }]);
  await api.trashMedia({ ids: [trashed] }, user.auth);
  await page.goto(`/albums/${album.id}`);
  await pick(page, [...names.map((name) => photo(name)), other('IMG_1.AAE', '<plist/>'), other('notes.xmp', '<x/>')]);

  await expect(uploadPanel(page)).toContainText('1 added · 1 back from the trash · 2 duplicates skipped · 2 left out');
  await expect(heading(page)).toHaveText('Upload finished');
  await expect(remarkOn(page, 'trashed.png')).toContainText('It was in the trash, and is back');
  await expect(remarkOn(page, 'archived.png')).toContainText('You have it in Archive');
  await expect(remarkOn(page, 'outside.png')).toContainText('is now in the album too');
  await expect(remarkOn(page, 'IMG_1.AAE')).toContainText('Apple’s record of edits');
  await expect(uploadPanel(page).locator('.trouble')).toHaveCount(0);
});

test('a file that failed and is chosen again is listed once, as it ended', async ({ page, user, watch }) => {
  watch.allow(/507/);
  const headers = { 'Access-Control-Allow-Origin': '*' };
  await onPuts(page, (route, count) => count === 1 && route.fulfill({ status: 507, headers }).then(() => true));
  await page.goto('/');
  await pick(page, [photo('unlucky.png')]);
  await expect(uploadPanel(page)).toContainText('1 not uploaded');
  await pick(page, [photo('unlucky.png')]);
  await expect(heading(page)).toHaveText('Upload finished');
  await expect(uploadPanel(page)).not.toContainText('unlucky.png');
  expect(await namesIn(user)).toEqual(['unlucky.png']);
});

test('a card that is taken out is not blamed on the server', async ({ page, user, watch }, info) => {
  watch.allow(/ERR_(FILE_NOT_FOUND|UPLOAD_FILE_CHANGED)/);
  const { folder, paths } = onDisk(info, [photo('gone.png')]);
  const reserving = await holdPosts(page, /\/uploads$/);
  await page.goto('/');
  await pickPaths(page, paths);
  await expect.poll(() => reserving.count).toBe(1);
  rmSync(folder, { recursive: true });
  reserving.open();
  await expect(remarkOn(page, 'gone.png')).toContainText('This device can’t read the file');
  await button(page, 'Close').click();
  await expect.poll(async () => (await api.getMe(user.auth)).storage.reservedBytes).toBe(0);
});

test('a member who is removed meanwhile is told that the album got none', async ({
  page,
  user,
  browser,
  serverUrl,
  watch,
}) => {
  watch.allow(/404/);
  const elsewhere = await browser.newContext();
  const owner = await User.signUp(elsewhere, serverUrl, 'Owner');
  await elsewhere.close();
  const album = await api.createAlbum({ title: 'Summer' }, owner.auth);
  await api.inviteMember(album.id, { email: user.email, role: 'contributor' }, owner.auth);
  await api.acceptAlbumInvitation(album.id, user.auth);
  let letGo = () => {};
  const removed = new Promise<void>((resolve) => (letGo = resolve));
  await onPuts(page, (_, count) => count === 2 && removed);
  await page.goto(`/albums/${album.id}`);
  await pick(page, [photo('early.png'), photo('late.png')]);
  await expect(uploadPanel(page)).toContainText('1 of 2');

  await api.removeMember(album.id, (await api.getMe(user.auth)).id, {}, owner.auth);
  letGo();
  await expect(uploadPanel(page)).toContainText('2 not in the album');
  await expect(uploadPanel(page)).not.toContainText('added');
  await expect(remarkOn(page, 'early.png')).toContainText('It is in your library, but not in “Summer”');
  expect(await namesIn(user)).toEqual(['early.png', 'late.png']);

  await api.inviteMember(album.id, { email: user.email, role: 'contributor' }, owner.auth);
  await api.acceptAlbumInvitation(album.id, user.auth);
  await button(page, 'Retry 2 files').click();
  await expect(heading(page)).toHaveText('Upload finished');
  expect(await namesIn(owner, album.id)).toEqual(['early.png', 'late.png']);
});

test('a guest’s panel stays, and says why, when uploads are turned off or the link ends', async ({
  page,
  user,
  watch,
}) => {
  watch.allow(/403/, /404/);
  const album = await api.createAlbum({ title: 'Wedding' }, user.auth);
  const link = await api.createLink(album.id, { uploadCapBytes: 1 << 20 }, user.auth);
  const allow = (uploadCapBytes: number) => api.updateLink(album.id, link.id, { uploadCapBytes }, user.auth);
  const lookAgain = () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await page.context().clearCookies();
  await page.goto(`/s/${link.token}`);
  const reserving = await holdPosts(page, /\/uploads$/);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Add photos').click();
  await (await chooser).setFiles(photo('cake.png'));
  await expect.poll(() => reserving.count).toBe(1);
  await allow(0);
  reserving.open();
  await lookAgain();
  await expect(button(page, 'Add photos')).toBeHidden();
  await expect(remarkOn(page, 'cake.png')).toContainText('Uploads to this album were turned off');

  await allow(1 << 20);
  const checks = await holdPosts(page, /uploads\/receipts/);
  await button(page, 'Retry 1 file').click();
  await expect.poll(() => checks.count).toBe(1);
  await api.revokeLink(album.id, link.id, user.auth);
  checks.open();
  await lookAgain();
  await expect(page.getByRole('heading', { name: 'This link doesn’t work' })).toBeVisible();
  await expect(remarkOn(page, 'cake.png')).toContainText(/The link has ended.*hasn’t confirmed it/);
});

for (const [system, userAgent, fault, remedy] of [
  ['iOS', 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)', 'HEIC and RAW into JPEG', 'Export Unmodified'],
  ['Android', 'Mozilla/5.0 (Linux; Android 10; K)', 'where a photo was taken', 'by cable'],
] as const) {
  test.describe(system, () => {
    test.use({ ...phone, userAgent });
    test('the picker’s changes are told before it opens, with the way to originals', async ({ page, user }) => {
      await page.goto('/');
      await button(page, 'Choose files').click();
      await expect(page.getByRole('dialog')).toContainText(fault);
      await expect(page.getByRole('dialog')).toContainText(remedy);
      await expectAccessible(page);
      await page.getByRole('switch', { name: 'Don’t show this again' }).check();
      await answerPicker(page, () => button(page, 'Continue').click(), [photo('one.png')]);
      await expect(heading(page)).toHaveText('Upload finished');
      await pick(page, [photo('two.png')]);
      await expect.poll(() => namesIn(user)).toEqual(['one.png', 'two.png']);
    });
  });
}
