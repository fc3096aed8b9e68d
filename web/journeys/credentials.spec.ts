import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import {
  atHome,
  field,
  letConfirmationsLapse,
  logIn,
  logInAtProvider,
  section,
  signUp,
  startWithProvider,
  totp,
} from './accountSteps';
import { button, expect, expectAccessible, test } from './support/test';
import { password, User } from './support/user';

/** Opens the set-up of two-step login, and types the code. */
async function typeFirstCode(page: Page) {
  await button(page, 'Set up').click();
  const secret = (await page.getByRole('code').innerText()).replaceAll(' ', '');
  await field(page, 'Six-digit code').fill(totp(secret));
}

const recoveryCodes = (page: Page) => page.getByRole('dialog', { name: 'Recovery codes' }).getByRole('listitem');

/** The next such request reaches the server, and its answer is lost. */
const loseAnswer = (page: Page, path: string) =>
  page.route(`**/api/v1${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

test('a password can be shown, and is hidden again once it is sent', async ({ page, watch }) => {
  watch.allow(/401 .*auth\/login/);
  await page.goto('/');
  await field(page, 'Email').fill('nobody@example.com');
  await field(page, 'Password').fill('a guess');
  await button(page, 'Show password').click();
  await expect(field(page, 'Password')).toHaveAttribute('type', 'text');
  await expect(field(page, 'Password')).toHaveValue('a guess');
  await expect(field(page, 'Password')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('password is wrong');
  await expect(field(page, 'Password')).toHaveAttribute('type', 'password');
});

test('links that are spent say so at once, and so does signing up when logged in', async ({
  page,
  ownServer,
  watch,
}) => {
  watch.allow(/403 .*\/auth\//);
  const { url } = await ownServer();
  const admin = await User.signUp(page.context(), url);
  const { token } = await api.createInvitation({}, admin.auth);
  const reset = await api.createPasswordReset((await api.getMe(admin.auth)).id, admin.auth);

  await page.goto(`${url}/reset#${reset.token}`);
  await expect(page.getByText(`It is for ${admin.email}.`)).toBeVisible();
  await page.goto(`${url}/reset#${reset.token}x`);
  await expect(page.getByText('This link no longer works')).toBeVisible();
  await expect(field(page, 'New password')).toBeHidden();

  for (const path of ['/signup', `/invite#${token}`]) {
    await page.goto(url + path);
    await expect(page.getByText(`You are logged in as ${admin.email}.`)).toBeVisible();
    await expect(button(page, 'Create account')).toBeHidden();
  }
  await expectAccessible(page);
  watch.allowEndOfSession();
  await button(page, 'Log out to create another').click();
  await expect(page.getByText('You are invited')).toBeVisible();

  await api.signUp({ email: 'invited@example.com', password, invitation: token }, { baseUrl: url });
  await page.reload();
  await expect(page.getByText('This link no longer works')).toBeVisible();
  await page.getByRole('link', { name: 'Create an account' }).click();
  await expect(button(page, 'Create account')).toBeVisible();
});

test('a user corrects their address', async ({ page, ownServer, watch }) => {
  watch.allow(/40[39] .*me\/email/);
  const server = await ownServer();
  await api.signUp({ email: 'taken@example.com', password }, { baseUrl: server.url });
  await signUp(page, server.url + '/signup', 'mistyped');
  await page.goto(`${server.url}/settings`);
  await letConfirmationsLapse(server);
  await button(page, 'Change email').click();
  await field(page, 'Email').fill('taken@example.com');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Confirm that it’s you' }).getByLabel('Password').fill(password);
  await button(page, 'Confirm').click();
  await expect(page.getByRole('alert')).toHaveText('Another account has that address.');
  await expectAccessible(page);
  await field(page, 'Email').fill('Right@example.com');
  await field(page, 'Email').press('Enter');
  await expect(section(page, 'Profile')).toContainText('right@example.com');
  watch.allowEndOfSession();
  await button(page, 'Log out').click();
  await logIn(page, 'right');
  await atHome(page);
});

test('a slow request can’t be cancelled, and its recovery codes stay until Done', async ({ page, user }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/me/totp/enable', (route) => held.then(() => route.continue()));
  await page.goto('/settings');
  await typeFirstCode(page);
  await button(page, 'Turn on').click();
  await button(page, 'Cancel').click({ force: true });
  await page.keyboard.press('Escape');
  release();

  await expect(recoveryCodes(page)).toHaveCount(10);
  await page.mouse.click(5, 5);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expect(recoveryCodes(page)).toHaveCount(10);
  await button(page, 'Done').click();
  await expect(section(page, 'Two-step login')).toContainText('10 recovery codes left');
  await expect(page.getByText('never arrived')).toBeHidden();

  await button(page, 'New token').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Nightly');
  await button(page, 'Create').click();
  const token = await field(page, 'Token').inputValue();
  await page.mouse.click(5, 5);
  await page.keyboard.press('Escape');
  await expect(field(page, 'Token')).toHaveValue(token);
  expect((await api.listTokens(user.auth)).items).toHaveLength(1);
});

test('recovery codes whose answer was lost are made again', async ({ page, user, watch }) => {
  watch.allow(/me\/totp/);
  await page.goto('/settings');
  await typeFirstCode(page);
  await loseAnswer(page, '/me/totp/enable');
  await button(page, 'Turn on').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('can’t be reached');
  await field(page, 'Six-digit code').press('Enter');
  const code = await recoveryCodes(page).first().innerText();
  await api.logIn({ email: user.email, password, totp: code }, user.auth);
  await button(page, 'Done').click();

  await loseAnswer(page, '/me/totp/recovery-codes');
  await button(page, 'New codes').click();
  await page.getByRole('dialog').getByRole('button', { name: 'New codes' }).press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('can’t be reached');
  await page.reload();
  await expect(page.getByText('Your recovery codes never arrived')).toBeVisible();
  await button(page, 'New codes').click();
  await page.getByRole('dialog').getByRole('button', { name: 'New codes' }).press('Enter');
  await button(page, 'Done').click();
  await expect(page.getByText('never arrived')).toBeHidden();
});

test('a two-step lock says its wait, and that a recovery code works', async ({ page, ownServer, watch }) => {
  watch.allow(/4(01|29) .*auth\/login/);
  const server = await ownServer();
  const { accessToken } = await api.signUp({ email: 'locked@example.com', password }, { baseUrl: server.url });
  const { auth } = new User('locked@example.com', server.url, accessToken);
  const { recoveryCodes } = await api.enableTotp({ code: totp((await api.setUpTotp(auth)).secret) }, auth);
  await server.sql('UPDATE second_factors SET failures = 8');

  await page.goto(server.url);
  await logIn(page, 'locked');
  await field(page, 'Code').fill('12345');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Try again in 8 minutes, or use a recovery code');
  await button(page, 'Use a recovery code').click();
  await field(page, 'Recovery code').fill(recoveryCodes[0] ?? '');
  await page.keyboard.press('Enter');
  await atHome(page);
});

test('a provider that never asks again confirms nothing, and its users have other ways', async ({
  page,
  ownServer,
  watch,
}) => {
  watch.allow(/40[13] .*\/api\/v1\//, /favicon/);
  const { server, stopProvider } = await startWithProvider(ownServer);
  await api.signUp({ email: 'admin@example.com', password }, { baseUrl: server.url });
  async function join(name: string) {
    await page.context().clearCookies();
    await page.goto(`${server.url}/settings`);
    await button(page, 'Continue with Family ID').click();
    await logInAtProvider(page, `timeless/${name}`);
    await expect(page.getByRole('heading', { name: 'Add a password' })).toBeVisible();
  }
  async function askForToken() {
    await letConfirmationsLapse(server);
    await button(page, 'New token').click();
    await page.getByRole('dialog').getByLabel('Name').fill('Nightly');
    await button(page, 'Create').click();
  }

  await join('careful');
  await expectAccessible(page);
  await field(page, 'New password').fill(password);
  await button(page, 'Set password').click();
  await expect(field(page, 'Current password')).toBeVisible();

  await join('hasty');
  await button(page, 'Not now').click();
  await askForToken();
  await button(page, 'Confirm').click();
  await logInAtProvider(page, 'timeless/hasty');
  await expect(page.getByRole('heading', { name: 'This needs a password' })).toBeVisible();
  await expect(page.getByText('Ask this server’s admin for a reset link.')).toBeVisible();
  await button(page, 'Go back').click();
  await expect(page.getByText('You have no tokens.')).toBeVisible();

  await join('two-step');
  await button(page, 'Not now').click();
  await typeFirstCode(page);
  await button(page, 'Turn on').click();
  const code = await recoveryCodes(page).first().innerText();
  await button(page, 'Done').click();
  await askForToken();
  await field(page, 'Code').fill(code);
  await button(page, 'Confirm').click();
  await expect(field(page, 'Token')).toHaveValue(/^albumen_/);
  stopProvider();
});
