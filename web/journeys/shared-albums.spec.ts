import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import * as api from '../src/api/generated';
import { test } from './people';
import { button, choose, expect, expectAccessible, expectTiles, phone, select, tile } from './support/test';
import { User } from './support/user';

/** A point just inside the left edge of a tile. */
async function edgeOf(page: Page, name: string) {
  const { x = 0, y = 0, height = 0 } = (await tile(page, name).boundingBox()) ?? {};
  return { x: x + 12, y: y + height * 0.7 };
}

test('a year is shared with the albums inside, put in order, and a photo is passed on', async ({
  page,
  user,
  elsewhere,
  serverUrl,
  browserName,
}) => {
  const onPhone = await elsewhere({ ...phone, colorScheme: 'dark' });
  const aunt = await User.signUp(onPhone.context(), serverUrl, 'Aunt');
  const year = await api.createAlbum({ title: '2016' }, user.auth);
  const summer = await api.createAlbum({ title: 'Summer', parentId: year.id }, user.auth);
  const winter = await api.createAlbum({ title: 'Winter' }, user.auth);
  const dated = (names: string[]) =>
    names.map((name, at) => ({ name, takenLocal: `2016-07-0${9 - at}T12:00:00`, lat: 33.4996, lon: 126.5312 }));
  await user.seed(dated(['a.png', 'b.png', 'c.png', 'd.png']), summer.id);
  await user.seed(dated(['snow.png']), winter.id);

  await page.goto(`/albums/${year.id}`);
  await button(page, 'Share').click();
  await button(page, 'New link').click();
  const newLink = page.getByRole('dialog', { name: 'New link' });
  await expect(newLink.getByRole('switch', { name: 'Include the albums inside 1 album with 4 items' })).toBeChecked();
  await expect(newLink).toContainText('Albums that you put inside later are shared too');
  await button(page, 'Create link').click();
  const address = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.getByLabel('Email address').fill(aunt.email);
  await button(page, 'Invite').click();
  await page.getByRole('switch', { name: 'Show my locations to members' }).check();
  await expect(page.getByText('Shows locations')).toBeVisible();
  await expectAccessible(page);
  await api.acceptAlbumInvitation(year.id, aunt.auth);

  await page.goto(`/albums/${winter.id}`);
  await choose(page, 'Edit album');
  await page.getByLabel('Inside').selectOption(year.id);
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog', { name: 'Share “Winter” by moving it?' })).toContainText('1 album with 1 item');
  await button(page, 'Move and share').click();
  await expect(page.getByRole('paragraph').getByText('Seen by 1 member and anyone with its link')).toBeVisible();

  await page.goto(`/albums/${summer.id}`);
  await choose(page, 'Put in order');
  await expect(page.getByRole('heading', { name: 'Order of “Summer”' })).toBeVisible();
  await tile(page, 'c.png').hover();
  await page.mouse.down();
  const front = await edgeOf(page, 'a.png');
  await page.mouse.move(front.x, front.y, { steps: 3 });
  await page.mouse.up();
  await expectTiles(page, ['c.png', 'a.png', 'b.png', 'd.png']);
  await tile(page, 'a.png').press('Shift+ArrowRight');
  await page.keyboard.press('Shift+ArrowRight');
  await expectTiles(page, ['c.png', 'b.png', 'd.png', 'a.png']);
  await expect(tile(page, 'a.png')).toBeFocused();
  await expectAccessible(page);

  await page.goto(`/albums/${year.id}`);
  await choose(page, 'Download album');
  const [zip] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(Object.keys(unzipSync(readFileSync(await zip.path())))).toEqual([
    ...['Summer/1 c.png', 'Summer/2 b.png', 'Summer/3 d.png', 'Summer/4 a.png'],
    'Winter/snow.png',
  ]);
  await page.goto(address);
  await page.getByRole('link', { name: 'Summer' }).click();
  await expectTiles(page, ['c.png', 'b.png', 'd.png', 'a.png']);

  // A member sees the order, who added each photo, and the positions that the owner shows.
  await onPhone.addInitScript(() => {
    navigator.share = async (shared) => sessionStorage.setItem('shared', shared?.url ?? '');
  });
  await onPhone.goto(`/albums/${summer.id}`);
  await expectTiles(onPhone, ['c.png', 'b.png', 'd.png', 'a.png']);
  await tile(onPhone, 'b.png').click();
  await button(onPhone, 'Info').click();
  await expect(onPhone.getByRole('complementary')).toContainText(/Added by Tester.*33\.49960/s);

  const hers = await api.createAlbum({ title: 'Garden' }, aunt.auth);
  await aunt.seed(dated(['rose.png', 'tulip.png', 'iris.png']), hers.id);
  await onPhone.goto(`/albums/${hers.id}/order`);
  await expectTiles(onPhone, ['rose.png', 'tulip.png', 'iris.png']);
  if (browserName === 'chromium') {
    // Only its protocol can hold a finger down and move it.
    const screen = await onPhone.context().newCDPSession(onPhone);
    const from = await edgeOf(onPhone, 'iris.png');
    const to = await edgeOf(onPhone, 'rose.png');
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    await expect(onPhone.locator('.held')).toBeVisible();
    await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expectTiles(onPhone, ['iris.png', 'rose.png', 'tulip.png']);
  }

  await onPhone.goto('/');
  await tile(onPhone, 'rose.png').click();
  await button(onPhone, 'Share a link').dblclick();
  const shared = () => onPhone.evaluate(() => sessionStorage.getItem('shared'));
  await expect.poll(shared).toMatch(/\/s\/\w+$/);
  await onPhone.goto('/albums');
  await onPhone.getByRole('link', { name: 'Links to photos' }).click();
  await expect(onPhone.getByRole('textbox', { name: /2016 · 1 item/ })).toHaveValue((await shared()) ?? '');
  await expectAccessible(onPhone);
  await onPhone.getByRole('link', { name: /^Open/ }).click();
  await expectTiles(onPhone, ['rose.png']);
  await onPhone.getByRole('link', { name: 'Back' }).click();
  await onPhone.getByRole('button', { name: /^Options for/ }).click();
  await onPhone.getByRole('menuitem', { name: 'Revoke' }).click();
  await button(onPhone, 'Revoke').click();
  await expect(onPhone.getByText('No links to photos')).toBeVisible();

  // With neither a share sheet nor a clipboard, the link is shown.
  await page.addInitScript(() => {
    for (const name of ['share', 'clipboard']) Reflect.deleteProperty(Navigator.prototype, name);
  });
  await page.goto('/');
  await select(page, 'a.png', 'b.png');
  await button(page, 'Share a link').click();
  await expect(page.getByRole('dialog', { name: 'Your link is ready' }).getByRole('textbox')).toHaveValue(/\/s\//);
});
