// A count says what really changed, Undo takes back only that, and only what was shown is destroyed.
import * as api from '../src/api/generated';
import { button, choose, expect, expectAccessible, expectTiles, select, test } from './support/test';
import type { User } from './support/user';

const days = (count: number) =>
  Array.from({ length: count }, (_, at) => ({
    name: `${count - at}.png`,
    takenLocal: `2024-05-0${count - at}T10:00:00`,
  }));
const namesOn = async (user: User, shelf: 'library' | 'archive' | 'trash') =>
  (await api.listMedia({ shelf }, user.auth)).items.map(({ name }) => name);

test('Undo of Archive leaves what was archived before', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Trip' }, user.auth);
  const ids = await user.seed(days(3), album.id);
  await api.editMedia({ ids: ids.slice(0, 1), archived: true }, user.auth);
  await page.goto(`/albums/${album.id}`);
  await select(page, '3.png', '2.png', '1.png');
  await choose(page, 'Archive');
  await expect(page.getByText('2 items archived. 1 item was archived already')).toBeVisible();
  await button(page, 'Undo').click();
  await expect.poll(() => namesOn(user, 'library')).toEqual(['2.png', '1.png']);
  expect(await namesOn(user, 'archive')).toEqual(['3.png']);
});

test('Undo of the trash leaves what another device trashed, and outlasts a cut network', async ({
  page,
  user,
  watch,
}) => {
  watch.allow(/ERR_FAILED/);
  const ids = await user.seed(days(3));
  await page.goto('/');
  await select(page, '3.png', '2.png', '1.png');
  await api.trashMedia({ ids: ids.slice(0, 2) }, user.auth);
  await api.deleteMedia({ ids: ids.slice(1, 2) }, user.auth);
  await button(page, 'Move to the trash').click();
  await expect(page.getByText(/^1 item moved to the trash/)).toBeVisible();

  await page.route('**/media/restore', (route) => route.abort(), { times: 1 });
  await button(page, 'Undo').click();
  await expect(page.getByText('The server can’t be reached')).toBeVisible();
  await button(page, 'Undo').click();
  await expectTiles(page, ['1.png']);
  expect(await namesOn(user, 'trash')).toEqual(['3.png']);
});

test('one date for several photos can be undone, and a shift is made once, however far', async ({
  page,
  user,
  watch,
}) => {
  watch.allow(/ERR_FAILED/);
  const ids = await user.seed(days(3));
  const dates = async () => (await api.lookUpMedia({ ids }, user.auth)).items.map(({ takenLocal }) => takenLocal);
  const before = await dates();
  await page.goto('/');
  await select(page, '3.png', '2.png', '1.png');
  await choose(page, 'Edit date and time');
  await page.getByRole('switch').uncheck();
  await page.getByLabel('Date and time', { exact: true }).fill('1999-01-01T12:00');
  await button(page, 'Save').click();
  await expect(page.getByText('Changed the date of 3 items')).toBeVisible();
  expect(new Set(await dates())).toEqual(new Set(['1999-01-01T12:00:00']));
  await button(page, 'Undo').click();
  await expect.poll(dates).toEqual(before);

  await expectTiles(page, ['3.png', '2.png', '1.png']);
  await select(page, '3.png', '1.png');
  await choose(page, 'Edit date and time');
  const earliest = page.getByLabel('Date and time of the earliest');
  await earliest.fill('0202-05-01T10:00');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(/earliest: Choose .*1000 or later/);
  await earliest.fill('8999-12-31T10:00');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(/too far in the future/);

  // The change arrives, and its answer is lost.
  await page.route('**/media/dates', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await earliest.fill('1524-05-01T10:00');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(/can’t be reached/);
  await button(page, 'Save').click();
  await expect(page.getByText('Changed the date of 2 items')).toBeVisible();
  expect(await dates()).toEqual(['1524-05-03T10:00:00', before[1], '1524-05-01T10:00:00']);
  await button(page, 'Undo').click();
  await expect.poll(dates).toEqual(before);
});

test('the trash destroys only what its question counted', async ({ page, user }) => {
  const ids = await user.seed(days(6));
  await api.trashMedia({ ids: ids.slice(0, 4) }, user.auth);
  await page.goto('/trash');
  await button(page, 'Empty the trash').click();
  await expect(page.getByRole('dialog', { name: 'Delete 4 items for good?' })).toContainText('originals of 4 photos');
  await expectAccessible(page);
  await api.trashMedia({ ids: ids.slice(4) }, user.auth);
  await button(page, 'Delete for good').click();
  await expect(page.getByText('4 items deleted for good')).toBeVisible();
  await expectTiles(page, ['2.png', '1.png']);

  await select(page, '2.png', '1.png');
  await button(page, 'Delete for good').click();
  await expect(page.getByRole('dialog', { name: 'Delete 2 items for good?' })).toBeVisible();
  await api.restoreMedia({ ids: ids.slice(5) }, user.auth);
  await button(page, 'Delete for good').click();
  await expect(page.getByText('1 item deleted for good. 1 item was no longer in the trash')).toBeVisible();
  expect([await namesOn(user, 'library'), await namesOn(user, 'trash')]).toEqual([['1.png'], []]);
});
