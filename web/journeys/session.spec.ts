import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { atHome, field, logInAtProvider, section, startWithProvider } from './accountSteps';
import { comeBack } from './people';
import { button, expect, expectAccessible, test, tile, tiles } from './support/test';
import { newEmail, password, User } from './support/user';

const lapsed = (page: Page) => page.getByText('You were logged out.');

// What a page holds in memory, such as picked files, is there only as long as this mark.
const markPage = (page: Page) => page.evaluate(() => (document.documentElement.dataset.mark = 'kept'));
const mark = (page: Page) => page.locator('html[data-mark=kept]');

async function logOutFromElsewhere({ email, auth: { baseUrl } }: User) {
  const { accessToken } = await api.logIn({ email, password }, { baseUrl });
  await api.endOtherSessions(new User(email, baseUrl, accessToken).auth);
}

test.beforeEach(({ watch }) => watch.allow(/401 .*\/api\/v1\//));

test('a session that ends hides the account, and logging in returns to the same place', async ({ page, user }) => {
  await page.goto('/settings');
  await markPage(page);
  await button(page, 'Delete account').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await logOutFromElsewhere(user);

  await expect(lapsed(page)).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(section(page, 'Profile')).toHaveCount(0);
  await expect(field(page, 'Email')).toHaveValue(user.email);
  await expectAccessible(page);
  await field(page, 'Password').fill(password);
  await button(page, 'Log in').click();
  await expect(section(page, 'Profile')).toContainText(user.email);
  await expect(section(page, 'Profile')).not.toBeInViewport();
  await expect(mark(page)).toBeAttached();
});

test('the photo that was open is open again, also in a tab that didn’t log in itself', async ({ page, user }) => {
  await user.seed([{ name: 'open.png' }]);
  const other = await page.context().newPage();
  await other.goto('/');
  await tile(other, 'open.png').click();
  await expect(other.getByRole('dialog', { name: 'open.png' })).toBeVisible();
  await page.goto('/');
  await atHome(page);
  await logOutFromElsewhere(user);
  await comeBack(other);
  await expect(lapsed(other)).toBeVisible();
  await expect(other.getByRole('dialog').or(tiles(other))).toHaveCount(0);

  await comeBack(page);
  await field(page, 'Password').fill(password);
  await button(page, 'Log in').click();
  await atHome(page);
  await comeBack(other);
  await expect(other.getByRole('dialog', { name: 'open.png' })).toBeVisible();
});

test('another account gets nothing of the page whose session ended', async ({ page, user }) => {
  const email = newEmail();
  await api.signUp({ email, password }, user.auth);
  await page.goto('/settings');
  await expect(section(page, 'Profile')).toBeVisible();
  await markPage(page);
  await logOutFromElsewhere(user);
  await comeBack(page);
  await field(page, 'Email').fill(email);
  await field(page, 'Password').fill(password);
  await button(page, 'Log in').click();
  await atHome(page);
  await expect(mark(page)).toHaveCount(0);
});

test('a change is never sent to an account that another tab logged in to', async ({ page, user, serverUrl }) => {
  await page.goto('/settings');
  await section(page, 'Profile').getByLabel('Name').fill('Meant for the first');
  let newcomer: Promise<User> | undefined;
  await page.route('**/api/v1/me', async (route) => {
    if (route.request().method() === 'PATCH')
      newcomer ??= api.logOut(user.auth).then(() => User.signUp(page.context(), serverUrl));
    await newcomer;
    await route.continue();
  });
  await page.keyboard.press('Enter');
  await atHome(page);
  expect(await api.getMe((await newcomer)?.auth)).toMatchObject({ name: 'Tester' });
});

test('after a session ends, the provider is visited in another tab', async ({ page, ownServer, watch }) => {
  watch.allow(/favicon/);
  const { server, stopProvider } = await startWithProvider(ownServer);
  await page.goto(server.url);
  await button(page, 'Continue with Family ID').click();
  await logInAtProvider(page, 'first');
  await atHome(page);
  await markPage(page);
  await server.sql('DELETE FROM sessions');
  await comeBack(page);

  const opening = page.context().waitForEvent('page');
  await button(page, 'Continue with Family ID').click();
  const tab = await opening;
  const closing = tab.waitForEvent('close');
  await logInAtProvider(tab, 'first');
  await closing;
  await comeBack(page);
  await atHome(page);
  await expect(mark(page)).toBeAttached();
  stopProvider();
});
