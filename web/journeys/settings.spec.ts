import { getMe, logIn, updateMe } from '../src/api/generated';
import { button, expect, expectAccessible, test } from './support/test';
import { newEmail, password } from './support/user';

test('profile, time zone, theme, password and deleting the account', async ({ page, user, watch }) => {
  await updateMe({ timeZone: 'Asia/Calcutta' }, user.auth);
  await page.goto('/settings');
  const profile = page.getByRole('region', { name: 'Profile' });
  await expect(profile.getByLabel('Time zone')).toHaveValue('Asia/Kolkata');
  await expect(profile.getByRole('option', { name: /Calcutta|Kolkata|Kiev|Kyiv/ })).toHaveText([
    'Asia/Kolkata',
    'Europe/Kyiv',
  ]);
  await profile.getByLabel('Name').fill('Renamed');
  await profile.getByLabel('Time zone').selectOption('Asia/Seoul');
  await profile.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved your profile')).toBeVisible();
  expect(await getMe(user.auth)).toMatchObject({ name: 'Renamed', timeZone: 'Asia/Seoul' });
  await expect(page.getByRole('region', { name: 'Storage' })).toContainText(/[\d.]+\s[KMGT]iB free/);

  await page.getByLabel('Theme').selectOption('Dark');
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(20, 19, 18)');
  await expect(profile).toBeVisible();
  await expectAccessible(page);

  watch.allow(/403.*me\/password/);
  await page.getByLabel('Current password').fill('not the password');
  await page.getByLabel('New password').fill('a better password');
  await button(page, 'Change password').click();
  await expect(page.getByRole('alert')).toHaveText('That isn’t your current password.');
  await page.getByLabel('Current password').fill(password);
  await button(page, 'Change password').click();
  await expect(page.getByText('Changed your password')).toBeVisible();

  await button(page, 'Delete account').click();
  await page.getByRole('dialog').getByLabel('Password').fill('a better password');
  watch.allowEndOfSession();
  await button(page, 'Delete everything').click();
  await expect(page.getByRole('heading', { name: 'Welcome back' })).toBeVisible();
  await expect(logIn({ email: user.email, password: 'a better password' }, user.auth)).rejects.toMatchObject({
    status: 401,
  });
});

test('a new server asks for its admin', async ({ page, ownServer }) => {
  await page.goto((await ownServer({ ALBUMEN_SIGNUP: 'invite' })).url);
  await expect(page.getByText('The account that you create now is its admin.')).toBeVisible();
  await page.getByLabel('Name').fill('Admin');
  await page.getByLabel('Email').fill(newEmail());
  await page.getByLabel('Password').fill(password);
  await button(page, 'Create account').click();
  await expect(page.getByText('Your photos will live here')).toBeVisible();
});
