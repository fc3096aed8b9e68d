import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { photo } from './support/files';
import { button, expect, expectAccessible, expectTiles, phone, test, tile } from './support/test';
import { User } from './support/user';

const theSwitch = (page: Page) => page.getByRole('button', { name: /^Whose photos: / });

async function show(page: Page, choice: string) {
  await theSwitch(page).click();
  await page.getByRole('menuitem', { name: choice }).click();
}

test('a household has one timeline, search, map and people page, with a switch', async ({
  page,
  user,
  browser,
  serverUrl,
}) => {
  const elsewhere = await browser.newContext();
  const partner = await User.signUp(elsewhere, serverUrl, 'Partner');
  await elsewhere.close();
  // Four years back, so that there is such a day even on 29 February.
  const today = new Date().toISOString().slice(0, 10);
  const at = (hour: number) => `${Number(today.slice(0, 4)) - 4}${today.slice(4)}T${hour}:00:00`;
  const kyoto = { lat: 35.02, lon: 135.75 };
  const inBoth = photo('cake.png');
  const [walk = ''] = await user.seed([
    { name: 'walk.png', takenLocal: at(13), favourite: true, ...kyoto },
    { file: inBoth, takenLocal: at(11) },
  ]);
  const [temple = ''] = await partner.seed([
    { name: 'temple.png', takenLocal: at(12), favourite: true, ...kyoto },
    { file: inBoth, takenLocal: at(11) },
    { name: 'archived.png', takenLocal: at(14), archived: true, ...kyoto },
  ]);
  const box = { x: 0.1, y: 0.2, width: 0.2, height: 0.4 };
  await api.markFace(walk, { name: 'Mina', box }, user.auth);
  await api.markFace(temple, { name: 'Mina', box }, partner.auth);
  await api.markFace(temple, { name: 'Jun', box: { ...box, x: 0.6 } }, partner.auth);

  await page.goto('/');
  await expectTiles(page, ['walk.png', 'cake.png']);
  await expect(theSwitch(page)).toBeHidden();
  const partnerId = (await api.getMe(partner.auth)).id;
  await api.offerLibrary({ email: user.email }, partner.auth);
  await api.acceptPartner(partnerId, user.auth);
  await expectTiles(page, ['walk.png', 'temple.png', 'cake.png']);
  await expect(tile(page, 'temple.png')).toHaveAccessibleName(/Partner’s$/);
  await expect(page.locator('.tile .owner')).toHaveText(['P']);
  await expectAccessible(page);

  await show(page, 'Theirs');
  await expectTiles(page, ['temple.png', 'cake.png']);
  await page.goto('/on-this-day');
  await expectTiles(page, ['temple.png', 'cake.png']);
  await page.goto('/favourites');
  await button(page, 'Show mine too').click();
  await expectTiles(page, ['walk.png']);

  await page.goto('/places');
  await expect(page.locator('.cluster')).toHaveText(['2']);
  await page.getByRole('link', { name: 'Kyoto Japan · 2' }).click();
  await expectTiles(page, ['walk.png', 'temple.png']);
  await show(page, 'Mine');
  await expectTiles(page, ['walk.png']);
  await page.goto('/search?q=jun');
  await expect(page.getByRole('status').filter({ hasText: '0 items' })).toBeVisible();
  await show(page, 'Both');
  await expectTiles(page, ['temple.png']);

  await page.setViewportSize(phone.viewport);
  await page.goto('/people');
  await expect(page.getByRole('link', { name: 'Jun, 1 photo' }).locator('img')).toHaveJSProperty('naturalWidth', 224);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Mina, 2 photos' }).click();
  await expectTiles(page, ['walk.png', 'temple.png']);
  await tile(page, 'temple.png').click();
  await button(page, 'Info').click();
  const inPhoto = page.getByRole('complementary').getByRole('region', { name: 'People' });
  await expect(inPhoto.getByRole('link')).toHaveText(['Mina', 'Jun']);
  await expect(inPhoto.getByRole('button')).toHaveCount(0);
  await inPhoto.getByRole('link', { name: 'Jun' }).click();
  await expectTiles(page, ['temple.png']);
  await expect(button(page, 'Change the name')).toBeHidden();
  await api.updatePartner((await api.getMe(user.auth)).id, { canEdit: true }, partner.auth);
  await button(page, 'Change the name').click();
  await page.getByLabel('Name', { exact: true }).fill('Joon');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Joon' })).toBeVisible();

  await page.goto('/');
  await show(page, 'Theirs');
  await expectTiles(page, ['temple.png', 'cake.png']);
  await api.endPartner(partnerId, {}, user.auth);
  await expectTiles(page, ['walk.png', 'cake.png']);
  await expect(theSwitch(page)).toBeHidden();
});
