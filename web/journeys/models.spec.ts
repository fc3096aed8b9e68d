import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { testModels } from './support/models';
import { temporaryFolder } from './support/server';
import { expect, expectAccessible, phone, test } from './support/test';
import { User } from './support/user';

test('the admin turns recognition on, after a hub that refuses at first', async ({ page, context, ownServer }) => {
  // Only the models for faces are missing, so nothing but this stand-in for their hub is asked.
  const data = temporaryFolder();
  mkdirSync(join(data, 'models'));
  for (const name of readdirSync(testModels()).filter((name) => /^(?!yunet)\w/.test(name)))
    symlinkSync(join(testModels(), name), join(data, 'models', name));
  let open = false;
  let proceed = () => {};
  const seen = new Promise<void>((resolve) => (proceed = resolve));
  const hub = createServer(async ({ url = '' }, response) => {
    if (!open) return void response.writeHead(403).end();
    const file = readFileSync(join(testModels(), '../published', basename(url)));
    await seen;
    response.end(file);
  }).listen(0, '127.0.0.1');
  await once(hub, 'listening');
  hub.unref();
  const host = `127.0.0.1:${(hub.address() as AddressInfo).port}`;
  const server = await ownServer({ ALBUMEN_DATA_DIR: data, HF_ENDPOINT: `http://${host}` });
  await User.signUp(context, server.url);

  await page.goto(`${server.url}/admin?tab=server`);
  const section = page.getByRole('region', { name: 'Recognition' });
  await expect(section).toContainText(new RegExp(`MIT, Apache-2.0.+MiB from ${host}`));
  await section.getByRole('button', { name: /^Download .+MiB and turn on$/ }).dblclick();
  await expect(section).toContainText(`The server couldn’t download it from ${host}`, { timeout: 30_000 });
  await expectAccessible(page);

  open = true;
  await page.setViewportSize(phone.viewport);
  await section.getByRole('button', { name: 'Try again' }).click();
  await expect(section.getByRole('progressbar', { name: 'People' })).toBeVisible({ timeout: 30_000 });
  await expect(section.getByRole('button')).toHaveText(['Stop installing']);
  await expectAccessible(page);
  await section.getByRole('button').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Stop installing' }).click();
  await section.getByRole('button', { name: /^Download .+MiB and turn on$/ }).click({ timeout: 30_000 });
  proceed();
  await expect(section.getByText('Installed')).toHaveCount(4, { timeout: 60_000 });
  await expect(section.getByRole('button')).toHaveCount(0);
});
