// Wherever an album is chosen, the screen says whose it is and who sees it.
import type { BrowserContext, Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { button, choose, expect, expectAccessible, phone, select, test } from './support/test';
import { User } from './support/user';

const albumsOf = async (user: User) => (await api.listAlbums({}, user.auth)).items;
const countsOf = async (user: User) =>
  (await albumsOf(user)).map(({ title, role, count }) => `${title} ${role} ${count}`).sort();

/** Someone else shares their own "My photos", which has a link, with a user who is then signed in. */
async function withTheirs(context: BrowserContext, url: string) {
  const owner = await User.signUp(context, url, 'Mina');
  const theirs = (await albumsOf(owner))[0] as api.Album;
  const user = await User.signUp(context, url);
  await api.createLink(theirs.id, {}, owner.auth);
  await api.inviteMember(theirs.id, { email: user.email, role: 'contributor', version: theirs.version }, owner.auth);
  await api.acceptAlbumInvitation(theirs.id, user.auth);
  return { user, theirs };
}

async function typeTitle(page: Page, name: string, title: string) {
  await select(page, name);
  await button(page, 'Add to an album').click();
  await page.getByLabel('Find an album').fill(title);
}

test('Enter takes one’s own private album, whatever the case, and never a shared one', async ({
  page,
  context,
  serverUrl,
}) => {
  const { user } = await withTheirs(context, serverUrl);
  await user.seed([{ name: 'a.png' }, { name: 'b.png' }]);
  await page.goto('/');
  await typeTitle(page, 'a.png', 'my  PHOTOS');
  const rows = page.getByRole('dialog').getByRole('listitem');
  await expect(rows).toHaveText([/Yours · Only you see it/, /Shared by Mina · Seen by Mina and anyone with its link/]);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByText('1 item added to “My photos”')).toBeVisible();
  expect(await countsOf(user)).toEqual(['My photos contributor 0', 'My photos owner 1']);

  // The list in the dialog doesn't know yet that the album has got a link.
  await typeTitle(page, 'b.png', 'My photos');
  await page.route('**/api/v1/me', () => {});
  const mine = (await albumsOf(user)).find(({ role }) => role === 'owner') as api.Album;
  await api.createLink(mine.id, {}, user.auth);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText(/Choose the album from the list/);
  await expect(rows.first()).toContainText('Yours · Seen by anyone with its link');
  expect(await countsOf(user)).toEqual(['My photos contributor 0', 'My photos owner 1']);
});

test('a tap on a row that has become shared adds nothing, and a count says what was new', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Europe' }, user.auth);
  await user.seed([{ name: 'a.png' }, { name: 'b.png' }], album.id);
  await user.seed([{ name: 'c.png' }]);
  await page.goto('/');
  await select(page, 'a.png', 'b.png');
  await typeTitle(page, 'c.png', 'europe');
  const row = page.getByRole('button', { name: /^Europe/ });
  await expect(row).toContainText('Only you see it');
  await expect(page.getByRole('button', { name: /^Create/ })).toBeHidden();

  const addLinkFirst = () => api.createLink(album.id, {}, user.auth);
  await page.route(`**/api/v1/albums/${album.id}`, (route) => addLinkFirst().then(() => route.continue()), {
    times: 1,
  });
  await row.click();
  await expect(page.getByRole('alert')).toContainText('nothing was added');
  await expect(row).toContainText('2 items');
  await expect(row).toContainText('anyone with its link');

  await row.click();
  await expect(page.getByText('1 item added to “Europe”. 2 items were in “Europe” already')).toBeVisible();
  expect(await countsOf(user)).toContain('Europe owner 3');
  await button(page, 'Undo').click();
  await expect.poll(() => countsOf(user)).toContain('Europe owner 2');
});

test('Inside and a drop say who sees the album, and two albums side by side get no one title', async ({
  page,
  context,
  serverUrl,
}) => {
  const { user, theirs } = await withTheirs(context, serverUrl);
  await api.createLink((await api.createAlbum({ title: 'Europe' }, user.auth)).id, {}, user.auth);
  await page.goto('/albums');
  await button(page, 'New album').click();
  await expect(page.getByLabel('Inside').getByRole('option')).toHaveText([
    'No other album',
    'Europe · Yours · Seen by anyone with its link',
    'My photos',
  ]);
  await page.getByLabel('Title').fill('europe');
  await button(page, 'Create').click();
  await expect(page.getByRole('alert')).toContainText('You have an album “Europe” there already');

  await page.goto(`/albums/${theirs.id}`);
  await expect(page.getByText('Seen by Mina and anyone with its link')).toBeVisible();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['x'], 'x.png'));
    dispatchEvent(new DragEvent('dragenter', { dataTransfer }));
  });
  await expect(page.getByText('They go into “My photos”')).toContainText('Shared by Mina · Seen by Mina and anyone');
});

test('Edit album follows another device, and sends only what was typed', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Trip', description: 'Spring' }, user.auth);
  await page.goto(`/albums/${album.id}`);
  await choose(page, 'Edit album');
  await page.getByLabel('Title').fill('Kyoto');
  await api.updateAlbum(album.id, { title: 'Japan', description: 'Autumn' }, user.auth);
  await expect(page.getByLabel('Description')).toHaveValue('Autumn');
  await expect(page.getByLabel('Title')).toHaveValue('Kyoto');

  const sent = page.waitForRequest((request) => request.method() === 'PATCH');
  await button(page, 'Save').click();
  expect((await sent).postDataJSON()).toEqual({ title: 'Kyoto' });
  await expect(page.getByRole('heading', { name: 'Kyoto' })).toBeVisible();
});

test('Delete album says all that goes, and asks again if that has changed', async ({ page, context, serverUrl }) => {
  const member = await User.signUp(context, serverUrl, 'Mina');
  const user = await User.signUp(context, serverUrl);
  const album = await api.createAlbum({ title: 'Trip', description: 'Spring' }, user.auth);
  await api.createAlbum({ title: 'Day 1', parentId: album.id }, user.auth);
  await page.goto(`/albums/${album.id}`);
  await api.inviteMember(album.id, { email: member.email, role: 'viewer', version: album.version }, user.auth);
  await choose(page, 'Delete album');
  const goes = page.getByRole('dialog').getByRole('listitem');
  await expect(goes).toHaveText([/1 member loses the album/, /description/, /1 album inside it moves up/]);

  await api.createLink(album.id, {}, user.auth);
  await button(page, 'Delete album').click();
  await expect(page.getByRole('alert')).toContainText('nothing was done');
  await expect(goes.nth(1)).toHaveText('1 link stops working.');
  await expectAccessible(page);
  await button(page, 'Delete album').click();
  await expect(page).toHaveURL('/albums');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await countsOf(user)).toEqual(['Day 1 owner 0', 'My photos owner 0']);
});

test.describe('in Korean, on a phone', () => {
  test.use({ ...phone, locale: 'ko-KR' });

  test('the list says who sees each album', async ({ page, context, serverUrl }) => {
    const { user } = await withTheirs(context, serverUrl);
    const [id] = await user.seed([{ name: 'a.png' }]);
    await page.goto(`/?view=${id}`);
    await choose(page, '앨범에 추가', '더보기');
    await expect(page.getByText('Mina 님의 앨범 · 볼 수 있는 사람: Mina 님, 링크가 있는 누구나')).toBeVisible();
    await expectAccessible(page);
  });
});
