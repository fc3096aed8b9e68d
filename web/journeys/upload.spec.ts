import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { getMe, listMedia } from '../src/api/generated';
import { homeHost } from './support/browser';
import { photo } from './support/files';
import {
  button,
  drop,
  expect,
  expectAccessible,
  expectTiles,
  pick,
  test,
  tileNames,
  uploadPanel,
} from './support/test';
import { User } from './support/user';
import { onPuts } from './uploading';

const twoParts = photo('large.png', { padding: 17 << 20 });

test('folders over plain HTTP, with a summary of what was skipped and why', async ({
  page,
  ownServer,
  watch,
}, info) => {
  const server = await ownServer({ ALBUMEN_DEFAULT_QUOTA: '1MiB' });
  await User.signUp(page.context(), server.url);
  const cookies = await page.context().cookies();
  await page.context().addCookies(cookies.map((cookie) => ({ ...cookie, domain: homeHost })));
  const files = {
    'one.png': photo('one').buffer,
    'deep/er/two.png': photo('two').buffer,
    'deep/copy.png': photo('copy').buffer,
    'deep/er/copy.png': photo('copy').buffer,
    'huge.png': photo('huge', { padding: 2 << 20 }).buffer,
    'notes.txt': 'words',
    'empty.jpg': '',
    '.DS_Store': 'litter',
  };
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(info.outputPath('trip', name)), { recursive: true });
    writeFileSync(info.outputPath('trip', name), bytes);
  }
  watch.allow(/Cross-Origin-Opener-Policy/);
  await page.goto(server.url.replace('127.0.0.1', homeHost));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(page.getByText('Your photos will live here')).toBeVisible();

  await drop(page, [info.outputPath('trip')]);
  await expect(uploadPanel(page)).toContainText('3 added · 1 duplicate skipped · 3 not uploaded');
  const reason = (name: string) => uploadPanel(page).getByRole('listitem').filter({ hasText: name });
  await expect(reason('huge.png')).toContainText('Your storage is full');
  await expect(reason('notes.txt')).toContainText('isn’t a photo or a video');
  await expect(reason('empty.jpg')).toContainText('The file is empty');
  await expect.poll(async () => (await tileNames(page)).sort()).toEqual(['copy.png', 'one.png', 'two.png']);
  await expectAccessible(page);

  await button(page, 'Close').click();
  await pick(page, info.outputPath('trip'));
  await expect(uploadPanel(page)).toContainText('4 duplicates skipped · 3 not uploaded');

  mkdirSync(info.outputPath('nothing'));
  await drop(page, [info.outputPath('nothing')]);
  await expect(page.getByText('There are no files to upload in that folder.')).toBeVisible();
});

test('an upload outlasts a pause, a lost network and a refused URL', async ({ page, context, user, watch }) => {
  watch.allow(/ERR_INTERNET_DISCONNECTED/, /403/);
  let phase: 'hanging' | 'refusing' | 'working' = 'hanging';
  const puts = await onPuts(page, async (route) => {
    if (phase !== 'refusing') return phase === 'hanging';
    phase = 'working';
    await route.continue({
      url: route
        .request()
        .url()
        .replace(/([?&]s|Signature)=./, '$1=~'),
    });
    return true;
  });
  await page.goto('/');
  await pick(page, [photo('patient.png')]);
  await expect.poll(() => puts.length).toBe(1);
  await button(page, 'Pause').click();
  await expect(uploadPanel(page)).toContainText('Paused');
  await expectAccessible(page);

  await context.setOffline(true);
  await button(page, 'Resume').click();
  await expect(uploadPanel(page)).toContainText('Waiting for the network');
  phase = 'refusing';
  await context.setOffline(false);
  await expect(uploadPanel(page)).toContainText('1 added');
  expect(puts).toHaveLength(3);
  expect((await listMedia({}, user.auth)).items.map(({ name }) => name)).toEqual(['patient.png']);
});

test('after a reload only the missing part is sent', async ({ page, user }, info) => {
  const path = info.outputPath(twoParts.name);
  writeFileSync(path, twoParts.buffer);
  const puts = await onPuts(page, (_, count) => count === 2);
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto('/');
  const firstPart = page.waitForResponse((response) => response.request().method() === 'PUT');
  await expect(page.getByText('Your photos will live here')).toBeVisible();
  await drop(page, [path]);
  await firstPart;
  await expect(uploadPanel(page).getByRole('progressbar', { name: 'large.png' })).toBeVisible();
  await page.reload();

  await expect(uploadPanel(page)).toContainText('Some uploads aren’t finished');
  await drop(page, [path]);
  await expect(uploadPanel(page)).toContainText('1 added');
  expect(puts).toHaveLength(3);
  await expect(page.locator('.tile img')).toBeVisible();
  expect((await getMe(user.auth)).storage).toMatchObject({ usedBytes: twoParts.buffer.length, reservedBytes: 0 });
});

test('a failed file can be retried, and stopping gives the storage back', async ({ page, user, watch }) => {
  watch.allow(/507/);
  const headers = { 'Access-Control-Allow-Origin': '*' };
  const puts = await onPuts(page, (route, count) =>
    count === 1 ? route.fulfill({ status: 507, headers }).then(() => true) : count === 3,
  );
  await page.goto('/');
  await pick(page, [photo('unlucky.png')]);
  await expect(uploadPanel(page)).toContainText('The server’s disk is full');
  await button(page, 'Retry 1 file').click();
  await expectTiles(page, ['unlucky.png']);

  await pick(page, [photo('unwanted.png')]);
  await expect.poll(() => puts.length).toBe(3);
  await button(page, 'Stop uploading').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Stop uploading' }).click();
  await expect(uploadPanel(page)).toBeHidden();
  await expect.poll(async () => (await getMe(user.auth)).storage.reservedBytes).toBe(0);
});
