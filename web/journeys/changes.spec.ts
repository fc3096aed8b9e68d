import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { comeBack, test } from './people';
import { button, expect, expectAccessible, expectTiles, phone } from './support/test';
import { password, User } from './support/user';

const newsLink = (page: Page) => page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: /^New/ });
const items = (page: Page) => page.getByRole('list', { name: 'What’s new' }).getByRole('link');

async function setHidden(page: Page, hidden: boolean) {
  await page.evaluate((value) => Object.defineProperty(document, 'hidden', { value, configurable: true }), hidden);
  await comeBack(page);
}

test('open pages follow what others do, and what is new is read once for all devices', async ({
  page,
  user,
  elsewhere,
  serverUrl,
  watch,
}) => {
  const owner = await User.signUp((await elsewhere()).context(), serverUrl, 'Owner');
  const pocket = await elsewhere({ ...phone, colorScheme: 'dark' });
  await pocket.request.post(`${serverUrl}/api/v1/auth/login`, {
    data: { email: user.email, password, useCookie: true },
  });
  await pocket.goto('/');
  await page.goto('/new');
  await expect(page.getByRole('heading', { name: 'Nothing new' })).toBeVisible();

  const { id: trip } = await api.createAlbum({ title: 'Trip' }, owner.auth);
  await api.inviteMember(trip, { email: user.email, role: 'viewer' }, owner.auth);
  await items(page).filter({ hasText: 'Owner invited you to “Trip”' }).click();
  await button(page, 'Accept').click();
  await expect(page.getByText('0 items')).toBeVisible();
  const [first = '', second = ''] = await owner.seed([{ name: 'a.png' }, { name: 'b.png' }], trip);
  await expect(page.locator('.tile img')).toHaveCount(2);
  await api.addComment(trip, first, { text: '<b>Look</b> at this', key: crypto.randomUUID() }, owner.auth);
  await api.offerLibrary({ email: user.email }, owner.auth);
  await expect(newsLink(page)).toHaveText('New 3');
  await expect(newsLink(pocket)).toHaveText('New 3');

  await newsLink(pocket).click();
  await expect(items(pocket)).toHaveText([
    /Owner wants to share their library with you\s+New/,
    /Owner wrote a comment in “Trip”\s+<b>Look<\/b> at this\s+New/,
    /Owner added 2 photos to “Trip”\s+New/,
  ]);
  await expect(newsLink(page)).toHaveText('New');
  await expect(items(pocket).locator('img')).toHaveCount(3);
  await expectAccessible(pocket);
  await items(pocket).nth(1).click();
  await expect(pocket.getByRole('dialog', { name: 'a.png' })).toBeVisible();

  // A hidden tab gives its connection back, and catches up when it is shown.
  const connecting = page.waitForRequest('**/api/v1/changes');
  await comeBack(page);
  const stream = await connecting;
  await stream.response();
  const closing = page.waitForEvent('requestfailed', (request) => request === stream);
  await setHidden(page, true);
  await closing;
  await api.removeFromAlbum(trip, { ids: [second] }, owner.auth);
  await setHidden(page, false);
  await expectTiles(page, ['a.png']);

  // Nothing tells the page that the server is back, so it must keep trying.
  watch.allow(/\/api\/v1\//);
  await page.route('**/api/v1/**', (route) => route.abort());
  await comeBack(page);
  await expect(page.getByText('No connection to the server')).toBeVisible();
  await api.updateAlbum(trip, { title: 'Journey' }, owner.auth);
  await page.unroute('**/api/v1/**');
  await expect(page.getByRole('heading', { name: 'Journey' })).toBeVisible();
  await expect(page.getByText('No connection to the server')).toBeHidden();

  await newsLink(page).click();
  await expect(items(page)).toHaveCount(3);
  await api.deleteAlbum(trip, owner.auth);
  await expect(items(page)).toHaveText([/wants to share/]);
});
