import { readFileSync } from 'node:fs';
import { photo } from './support/files';
import { button, expect, expectAccessible, expectTiles, pick, test, tile, uploadPanel } from './support/test';
import { newEmail, password } from './support/user';

test('sign up, upload into an album, look, delete, log in again', { tag: '@core' }, async ({ page, watch }) => {
  const email = newEmail();
  await page.goto('/');
  await page.getByRole('link', { name: 'Create an account' }).click();
  await page.getByLabel('Name').fill('Tester');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await expectAccessible(page);
  await button(page, 'Create account').click();
  await expect(page.getByText('Your photos will live here')).toBeVisible();
  await expect(page.getByText(/^0\sB of .* used$/)).toBeVisible();

  await page.getByRole('link', { name: 'Albums' }).click();
  await button(page, 'New album').click();
  await page.getByLabel('Title').fill('Summer');
  await button(page, 'Create').click();
  await expect(page.getByText('This album is empty')).toBeVisible();

  const small = photo('20240601_120000.png');
  const large = photo('20240602_120000.png', { padding: 20 << 20 });
  await pick(page, [small, large]);
  await expect(uploadPanel(page)).toContainText('2 added');
  await expectTiles(page, [large.name, small.name]);
  await expect(tile(page, large.name).locator('img')).toHaveJSProperty('naturalWidth', 120);
  await expect(page.getByText(/^20\sMiB of .* used$/)).toBeVisible();
  await expectAccessible(page);

  await tile(page, large.name).click();
  await expect(page.getByRole('img', { name: large.name })).toHaveJSProperty('naturalWidth', 120);
  const download = page.waitForEvent('download');
  await button(page, 'Download').click();
  expect((await download).suggestedFilename()).toBe(large.name);
  expect(readFileSync(await (await download).path()).equals(large.buffer)).toBe(true);

  await button(page, 'Move to the trash').click();
  await expect(page.getByRole('dialog', { name: small.name })).toBeVisible();
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Trash' }).click();
  await button(page, 'Empty the trash').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  await expect(page.getByText(/^\d+\sB of .* used$/)).toBeVisible();

  expect(await page.evaluate(() => document.cookie + JSON.stringify(localStorage))).toBe('albumen_signed_in=1{}');
  await page.getByRole('link', { name: 'Settings' }).click();
  watch.allowEndOfSession();
  await button(page, 'Log out').click();
  await expect(page.getByRole('heading', { name: 'Welcome back' })).toBeVisible();
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill('not the password');
  watch.allow(/401.*auth\/login/);
  await button(page, 'Log in').click();
  await expect(page.getByRole('alert')).toHaveText('The email address or the password is wrong.');
  await page.getByLabel('Password').fill(password);
  await button(page, 'Log in').click();
  await expectTiles(page, [small.name]);
});
