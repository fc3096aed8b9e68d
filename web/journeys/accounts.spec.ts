import {
  atHome,
  field,
  letConfirmationsLapse,
  logIn,
  logInAtProvider,
  manage,
  section,
  signUp,
  startWithProvider,
  takeSecret,
  totp,
} from './accountSteps';
import { comeBack } from './people';
import { photo } from './support/files';
import { button, expect, expectAccessible, phone, pick, test } from './support/test';
import { password } from './support/user';

test('a user adds a token and a second factor, and logs another device out', async ({
  page,
  browser,
  ownServer,
  watch,
}) => {
  watch.allow(/40[13] .*\/api\/v1\//, /422 .*\/totp\/enable/);
  const server = await ownServer();
  const { url } = server;
  const beat = page.waitForResponse('**/me/heartbeat');
  await signUp(page, url, 'first');
  expect((await beat).status()).toBe(204);
  await page.goto(`${url}/settings`);

  await page.getByRole('switch', { name: 'Show when I’m active' }).click();
  await button(page, 'New token').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Nightly backup');
  await expectAccessible(page);
  await letConfirmationsLapse(server);
  await button(page, 'Create').click();
  await page.getByRole('dialog', { name: 'Confirm that it’s you' }).getByLabel('Password').fill(password);
  await button(page, 'Confirm').click();
  const headers = { Authorization: `Bearer ${await takeSecret(page, 'Token')}` };
  expect(await (await fetch(`${url}/api/v1/me`, { headers })).json()).toMatchObject({
    name: 'first',
    hidePresence: true,
  });

  await button(page, 'Set up').click();
  const secret = (await page.getByRole('code').innerText()).replaceAll(' ', '');
  await field(page, 'Six-digit code').fill('12345');
  await button(page, 'Turn on').click();
  await expect(page.getByRole('alert')).toContainText('That code is wrong');
  await expectAccessible(page);
  await field(page, 'Six-digit code').fill(totp(secret));
  await button(page, 'Turn on').click();
  const recoveryCode = await page
    .getByRole('dialog', { name: 'Recovery codes' })
    .getByRole('listitem')
    .first()
    .innerText();
  await expectAccessible(page);
  await button(page, 'Done').click();

  const other = await browser.newPage(phone);
  watch.over(other.context());
  await other.goto(url);
  await logIn(other, 'first');
  await button(other, 'Use a recovery code').click();
  await field(other, 'Recovery code').fill(recoveryCode);
  await expectAccessible(other);
  await button(other, 'Log in').click();
  await atHome(other);

  await comeBack(page);
  await expect(section(page, 'Two-step login')).toContainText('9 recovery codes left');
  await expectAccessible(page);
  await button(page, 'Log out all other devices').click();
  await button(page, 'Revoke Nightly backup').click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('You have no tokens.')).toBeVisible();
  expect((await fetch(`${url}/api/v1/me`, { headers })).status).toBe(401);
  await comeBack(other);
  await expect(other.getByText('Welcome back')).toBeVisible();
  await other.close();
});

test('an admin invites, limits, resets, disables and deletes', async ({ page, browser, ownServer, watch }) => {
  watch.allow(/40[139] .*\/api\/v1\//);
  const { url } = await ownServer({ ALBUMEN_SIGNUP: 'invite' });
  await signUp(page, url, 'first');
  await page.getByRole('link', { name: 'Admin' }).click();
  await button(page, 'Invite someone').click();
  await field(page, 'Who is it for?').fill('Grandmother');
  await button(page, 'Create link').click();
  await expect(field(page, 'Link')).toHaveAccessibleDescription(/works only on this computer/);
  await expectAccessible(page);
  const invitation = await takeSecret(page, 'Link');

  const guest = await browser.newPage();
  watch.over(guest.context());
  await signUp(guest, invitation, 'second');
  await expect(guest.getByRole('link', { name: 'Admin' })).toHaveCount(0);
  await pick(guest, [
    photo('good.png'),
    { name: 'private.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('<html></html>') },
  ]);

  const latecomer = await browser.newPage(phone);
  watch.over(latecomer.context());
  await latecomer.goto(`${url}/signup`);
  await expect(latecomer.getByText('You need an invitation')).toBeVisible();
  await latecomer.goto(invitation);
  await expect(latecomer.getByText('This invitation was used or has expired.')).toBeVisible();
  await expect(button(latecomer, 'Create account')).toBeHidden();
  await expectAccessible(latecomer);
  await latecomer.close();

  await page.getByRole('link', { name: 'Server' }).click();
  await expect(async () => {
    await page.reload();
    await expect(section(page, 'Failed media')).toContainText('1 file', { timeout: 2000 });
  }).toPass();
  await expect(page.getByRole('main')).not.toContainText('private.jpg');
  await expectAccessible(page);
  await button(page, 'Try these again').click();
  await expect(page.getByText('1 queued.')).toBeVisible();

  await page.getByRole('main').getByRole('link', { name: 'Accounts' }).click();
  await manage(page, 'second', 'Change quota');
  await field(page, 'Quota in GiB').fill('2.5');
  await button(page, 'Save').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'second@' })).toContainText(/Active now.*of 2\.5\sGiB/);
  await expectAccessible(page);
  await manage(page, 'first', 'Remove admin role');
  await button(page, 'Remove admin role').click();
  await expect(page.getByText('This is the only admin.')).toBeVisible();
  await button(page, 'Cancel').click();

  await manage(page, 'second', 'Reset password');
  await guest.goto(await takeSecret(page, 'Link'));
  await field(guest, 'New password').fill('a new password');
  await expectAccessible(guest);
  await button(guest, 'Set password').click();
  await expect(guest.getByText('Your password is set')).toBeVisible();

  await manage(page, 'second', 'Disable');
  await button(page, 'Disable').click();
  await expect(page.getByText('Disabled', { exact: true })).toBeVisible();
  await button(guest, 'Log in').click();
  await logIn(guest, 'second', 'a new password');
  await expect(guest.getByRole('alert')).toContainText('This account is disabled.');
  await guest.close();

  await manage(page, 'second', 'Delete account');
  await page.getByLabel('to confirm').fill('second@example.com');
  await button(page, 'Delete account').click();
  await expect(section(page, 'Accounts').getByRole('listitem')).toHaveCount(1);
});

test('people log in through a provider', async ({ page, ownServer, watch }) => {
  watch.allow(/40[13] .*\/api\/v1\//, /favicon/);
  const { server, stopProvider } = await startWithProvider(ownServer);
  const { url } = server;
  const visit = async (start: string, name: string) => {
    await button(page, start).click();
    await logInAtProvider(page, name);
  };

  await signUp(page, url, 'first');
  await page.goto(`${url}/settings`);
  await visit('Connect', 'first');
  await button(page, 'Disconnect').click();
  await expect(section(page, 'Family ID')).toContainText('Not connected');
  await button(page, 'Log out').click();

  await expect(button(page, 'Continue with Family ID')).toBeVisible();
  await expectAccessible(page);
  await visit('Continue with Family ID', 'first');
  await expect(page.getByText('Connect your account')).toBeVisible();
  await field(page, 'Password').fill(password);
  await button(page, 'Log in').click();
  await atHome(page);

  await page.context().clearCookies();
  await page.goto(`${url}/settings`);
  await visit('Continue with Family ID', 'second');
  await field(page, 'New password').fill(password);
  await letConfirmationsLapse(server);
  await button(page, 'Set password').click();
  await visit('Confirm', 'second');
  await expect(page.getByText('Confirmed.')).toBeVisible();
  await field(page, 'New password').fill(password);
  await button(page, 'Set password').click();
  await expect(field(page, 'Current password')).toBeVisible();
  stopProvider();
});
