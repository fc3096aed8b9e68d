import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { photo } from './support/files';
import { temporaryFolder } from './support/server';
import { button, choose, expect, expectAccessible, phone, select, test, tile, tiles } from './support/test';
import { User } from './support/user';

test('the admin connects a folder, which goes offline and loses a file', async ({
  page,
  context,
  ownServer,
  watch,
}) => {
  const root = temporaryFolder();
  const at = (name: string) => join(root, 'Family', name);
  for (const name of ['2024/Trip/beach.png', '2024/Trip/hill.png', 'Scans/grandma.png']) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), photo(name).buffer);
  }
  writeFileSync(at('Scans/nothing.jpg'), '');
  const { url } = await ownServer({ ALBUMEN_FOLDER_ROOTS: root, ALBUMEN_FOLDER_QUIET: '10ms' });
  await User.signUp(context, url);
  const section = page.getByRole('region', { name: 'Folders in place' });
  const actions = `Actions for ${join(root, 'Family')}`;
  const patiently = { timeout: 30_000 };

  await page.goto(`${url}/admin?tab=folders`);
  await button(page, 'Connect a folder').click();
  await button(page, root).click();
  await button(page, 'Family').click();
  await expect(button(page, 'Scans')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Connect this folder').dblclick();
  await expect(section).toContainText(/Online.+3.files/, patiently);
  await section.getByText('1 problem').click();
  await expect(section).toContainText(/Scans\/nothing.jpg\s+The file is empty/);
  await expectAccessible(page);

  await page.goto(url);
  await expect(tiles(page)).toHaveCount(3);
  await select(page, 'hill.png');
  await button(page, 'Move to the trash').click();
  await expect(tiles(page)).toHaveCount(2);
  await page.goto(`${url}/trash`);
  await button(page, 'Empty the trash').click();
  await expect(page.getByRole('dialog')).toContainText('The file stays in its folder');
  await expect(page.getByRole('dialog')).not.toContainText('original');
  await button(page, 'Delete for good').click();
  await expect(tiles(page)).toHaveCount(0);
  expect(existsSync(at('2024/Trip/hill.png'))).toBe(true);

  renameSync(at('.'), join(root, 'away'));
  watch.allow(/409.+in-place/);
  await page.goto(url);
  await tile(page, 'beach.png').click();
  await button(page, 'Download').click();
  await expect(page.getByText('The original is in a folder that the server can’t reach now.')).toBeVisible();

  await page.setViewportSize(phone.viewport);
  await page.goto(`${url}/admin?tab=folders`);
  await choose(page, 'Scan now', actions);
  await expect(section).toContainText(/Offline.+Nothing is removed/s, patiently);
  await expectAccessible(page);

  rmSync(join(root, 'away/Scans/grandma.png'));
  renameSync(join(root, 'away'), at('.'));
  await choose(page, 'Scan now', actions);
  await button(page, '1 file missing').click(patiently);
  await expect(page.getByRole('dialog')).toContainText('Scans/grandma.png');
  await expectAccessible(page);
  await button(page, 'Forget them').click();
  await page
    .getByRole('dialog', { name: 'Forget 1 missing file?' })
    .getByRole('button', { name: 'Forget them' })
    .click();
  await expect(section).not.toContainText('missing');

  await choose(page, 'Disconnect', actions);
  await button(page, 'Disconnect').click();
  await expect(section).toContainText('Disconnected');
  await choose(page, 'Connect again', actions);
  await expect(section).toContainText('Online', patiently);
  await page.goto(url);
  await expect(tiles(page)).toHaveCount(1);
});
