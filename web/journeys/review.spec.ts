import * as api from '../src/api/generated';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { cleanEnvironment, repository } from './support/server';
import { button, expect, expectAccessible, test } from './support/test';
import { password, User } from './support/user';

test('after a restore, an owner is asked to review what they share', async ({ page, context, ownServer, watch }) => {
  watch.allow(/401/);
  const server = await ownServer();
  const user = await User.signUp(context, server.url);
  const album = await api.createAlbum({ title: 'Party' }, user.auth);
  await api.createAlbum({ title: 'Private' }, user.auth);
  await api.createLink(album.id, { label: 'For the neighbours' }, user.auth);
  await api.createToken({ name: 'Old laptop', scope: 'read' }, user.auth);

  // This is how a backup's database is marked, and the next clean-up pass notices.
  await server.sql('UPDATE installation SET clean_ups = -1');
  execFileSync(join(repository, 'bin/storage-batch'), { env: { ...cleanEnvironment(), ...server.settings } });

  await page.goto(server.url);
  await page.getByLabel('Email').fill(user.email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, 'Log in').click();
  await expect(page.getByText('This server was restored from an earlier copy')).toBeVisible();
  await page.getByRole('link', { name: 'Review' }).click();

  await expect(page.getByText('Old laptop')).toBeVisible();
  await expect(page.getByText('Private')).toBeHidden();
  await expectAccessible(page);
  await button(page, 'Who sees Party').click();
  await expect(page.getByRole('dialog').getByText('For the neighbours')).toBeVisible();
  await page.keyboard.press('Escape');

  await button(page, 'I have checked them').click();
  await expect(page).toHaveURL(`${server.url}/`);
  await expect(page.getByText('This server was restored')).toBeHidden();
});
