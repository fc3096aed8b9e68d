import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './support/server';
import { button, expect, expectAccessible, test } from './support/test';
import { User } from './support/user';

test('the admin sets up backups, and hears when their disk has gone', async ({ page, context, ownServer, watch }) => {
  watch.allow(/422 .*\/admin\/backup\/place$/);
  const place = join(temporaryFolder(), 'backups');
  const { url } = await ownServer();
  await User.signUp(context, url);
  const patiently = { timeout: 30_000 };
  const main = page.getByRole('main');
  const folder = page.getByLabel('Folder', { exact: true });

  await page.goto(`${url}/admin`);
  await expect(main).toContainText('There is no backup');
  await page.getByRole('link', { name: 'Set up backups' }).click();
  await button(page, 'Choose a place').click();
  await folder.fill('backups');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('whole path');
  await expectAccessible(page);
  await folder.fill(place);
  await button(page, 'Save').click();
  await expect(main).toContainText(/Last backup .+, restore tested today/, patiently);
  await expect(main).toContainText('Next', patiently);

  renameSync(place, `${place}.away`);
  await button(page, 'Back up now').click();
  await expect(main).toContainText('Is their disk plugged in', patiently);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Photos', exact: true }).click();
  await expect(page.getByRole('status').filter({ hasText: 'The last backup failed.' })).toBeVisible();
  await page.getByRole('link', { name: 'See details' }).click();
  await expect(button(page, 'Start over there')).toBeVisible();
});
