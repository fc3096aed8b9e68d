import * as api from '../src/api/generated';
import { test } from './people';
import { button, choose, expect, expectAccessible, expectTiles, phone, select, tile } from './support/test';
import { User } from './support/user';
import { info } from './viewing';

test('a couple share their libraries, keep each other’s photos, and part', async ({ page, elsewhere, serverUrl }) => {
  const his = await elsewhere(phone);
  const her = await User.signUp(page.context(), serverUrl, 'Wife');
  const him = await User.signUp(his.context(), serverUrl, 'Husband');
  const album = await api.createAlbum({ title: 'Before' }, her.auth);
  const [beach = ''] = await her.seed([
    { name: 'beach.png', takenLocal: '2024-06-03T12:00:00' },
    { name: 'ferry.png', takenLocal: '2024-06-02T12:00:00' },
  ]);
  await her.seed([{ name: 'school.png', takenLocal: '2010-01-01T12:00:00' }], album.id);
  await him.seed([{ name: 'bike.png', takenLocal: '2024-06-01T12:00:00' }]);
  const card = (of: typeof page, name: string) => of.getByRole('region', { name });

  await page.goto('/');
  await page.getByRole('link', { name: 'Partners' }).click();
  await button(page, 'Share your library').click();
  await page.getByLabel('Email').fill(him.email);
  await page.getByLabel('What they see').selectOption('fromDate');
  await page.getByLabel('First day').fill('2020-01-01');
  await button(page, 'Send the offer').click();
  await expect(card(page, 'Husband')).toContainText('hasn’t accepted');

  await his.goto('/partners');
  await expect(card(his, 'Wife')).toContainText('2020 on · To view');
  await expectAccessible(his);
  await button(his, 'Accept').dblclick();
  await button(his, 'Share back').click();
  await his.getByRole('switch', { name: 'Allow editing' }).check();
  await button(his, 'Send the offer').click();
  await button(page, 'Accept').click();
  await expect(card(page, 'Husband')).toContainText('All of it · To view and edit');

  // He may only view: the viewer offers nothing that would be refused.
  await his.goto('/');
  await expectTiles(his, ['beach.png', 'ferry.png', 'bike.png']);
  await tile(his, 'beach.png').click();
  await button(his, 'Add to favourites').click();
  await expect(button(his, 'Remove from favourites')).toBeVisible();
  await button(his, 'Info').click();
  await expect(info(his)).toContainText('From Wife’s library');
  await expect(info(his).getByRole('textbox')).toBeHidden();
  await expect(button(his, 'Move to the trash')).toBeHidden();
  await button(his, 'Save to my library').dblclick();
  await expect(his.getByText('1 item saved to your library')).toBeVisible();
  expect((await api.getMedium(beach, her.auth)).favourite).toBe(false);

  // She may edit, but destroys only her own.
  await page.goto('/');
  await tile(page, 'bike.png').click();
  await button(page, 'Info').click();
  await info(page).getByRole('textbox').fill('His pride');
  await info(page).getByRole('textbox').blur();
  const found = async () => (await api.searchMedia({ q: 'pride' }, him.auth)).items.map(({ name }) => name);
  await expect.poll(found).toEqual(['bike.png']);
  await page.goto('/');
  await select(page, 'ferry.png', 'bike.png');
  await button(page, 'Move to the trash').click();
  await expect(page.getByText('1 item is someone else’s')).toBeVisible();
  await button(page, 'Go on with 1 item').click();
  await expectTiles(page, ['beach.png', 'bike.png', 'school.png']);
  await select(page, 'beach.png', 'bike.png');
  await choose(page, 'Rotate');
  await expect(page.getByText('2 items rotated')).toBeVisible();

  await page.goto('/partners');
  await button(page, 'End the partnership').click();
  await expect(page.getByRole('dialog')).toContainText('Your photos leave Husband’s timeline');
  await button(page, 'End the partnership').click();
  await expect(card(page, 'Husband')).toBeHidden();

  // His copy stays, and an album that she shares can join his timeline.
  await api.inviteMember(album.id, { email: him.email, role: 'viewer' }, her.auth);
  await api.acceptAlbumInvitation(album.id, him.auth);
  await his.goto(`/albums/${album.id}`);
  await his.getByRole('switch', { name: 'Show in my timeline' }).check();
  await tile(his, 'school.png').click();
  await button(his, 'Add to favourites').click();
  await expect(button(his, 'Remove from favourites')).toBeVisible();
  await his.goto('/');
  await expectTiles(his, ['beach.png', 'bike.png', 'school.png']);
  await his.goto('/favourites');
  await expectTiles(his, ['beach.png', 'school.png']);
});
