import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { button, choose, expect, expectAccessible, phone, test } from './support/test';

async function saved(page: Page, start: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

for (const [size, device] of Object.entries({ desktop: {}, phone })) {
  test.describe(size, () => {
    test.use(device);

    test('a photo is cropped, the crop is undone, and a visitor gets only what is left', async ({ page, user }) => {
      const album = await api.createAlbum({ title: 'Trip' }, user.auth);
      const [id = ''] = await user.seed([{ name: 'harbour.png' }], album.id);
      const stored = () => api.getMedium(id, user.auth);
      const { width, height } = await stored();
      const photo = page.getByRole('img', { name: 'harbour.png' });
      await page.goto(`/?view=${id}`);

      await test.step('a square that is flipped and straightened, and then undone', async () => {
        await choose(page, 'Crop and straighten');
        await page.getByLabel('Shape').selectOption('Square');
        await page.getByRole('slider', { name: 'Straighten' }).fill('5');
        await button(page, 'Flip').click();
        await expectAccessible(page);
        await button(page, 'Save').click();
        await expect.poll(async () => (await stored()).edits).toMatchObject({ flipped: true, angle: -5 });
        await button(page, 'Undo').click();
        await expect.poll(async () => (await stored()).edits).toBeUndefined();
      });

      await test.step('a corner is dragged to the middle', async () => {
        await choose(page, 'Crop and straighten');
        await button(page, 'Bottom right corner').dragTo(button(page, 'The part that is kept'));
        await page.keyboard.press('Shift+ArrowDown');
        await button(page, 'Save').click();
        await expect(photo).toHaveJSProperty('naturalWidth', width / 2);
        await expect(photo).toHaveJSProperty('naturalHeight', height * 0.6);
      });

      await page.keyboard.press('d');
      expect((await saved(page, () => button(page, 'Original').click())).name).toBe('harbour.png');
      await page.keyboard.press('d');
      const edited = await saved(page, () => button(page, 'As edited').click());
      expect(edited.name).toBe('harbour-edited.jpg');

      const link = await api.createLink(album.id, { allowDownloads: true }, user.auth);
      await page.goto(`/s/${link.token}?view=${id}`);
      await expect(photo).toHaveJSProperty('naturalWidth', width / 2);
      expect(await saved(page, () => page.keyboard.press('d'))).toEqual(edited);
    });
  });
}
