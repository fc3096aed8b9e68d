import { describeUploads, getMe, lookUpMedia } from '../src/api/generated';
import { landscape } from './support/files';
import { button, choose, expect, expectAccessible, expectTiles, phone, test, tile } from './support/test';

for (const [size, options] of Object.entries({ desktop: {}, phone })) {
  test.describe(size, () => {
    test.use(options);

    test('a stack is one tile, opens in the viewer, and is changed with undo', async ({ page, user }) => {
      const names = ['IMG_1.png', 'IMG_1-edited.png', 'other.png'];
      const ids = await user.seed(names.map((name) => ({ name })));
      const items = ids.map((id, at) => ({ id, taken: `2024-05-0${at < 2 ? 2 : 1}T10:00:00` }));
      await describeUploads({ items }, user.auth);
      const pick = async (name: string) => {
        await tile(page, name).focus();
        await page.keyboard.press('Space');
      };
      await page.goto('/');
      await expectTiles(page, ['IMG_1-edited.png', 'other.png']);
      await expect(tile(page, 'IMG_1-edited.png')).toHaveAccessibleName(/a stack of 2/);

      await pick('IMG_1-edited.png');
      await expect(page.getByText('2 files')).toBeVisible();
      await button(page, 'Move to the trash').click();
      await expect(page.getByText('2 items moved to the trash')).toBeVisible();
      await expectTiles(page, ['other.png']);
      await button(page, 'Undo').click();

      await tile(page, 'IMG_1-edited.png').click();
      await button(page, 'IMG_1.png').click();
      await page.reload();
      await expect(button(page, 'IMG_1.png')).toHaveAttribute('aria-current', 'true');
      await expectAccessible(page);
      await choose(page, 'Put on top of the stack');
      await expect(
        page.getByRole('navigation', { name: 'The 2 files' }).getByRole('button').first(),
      ).toHaveAccessibleName('IMG_1.png');
      await choose(page, 'Crop and straighten');
      await page.getByLabel('Shape').selectOption('Square');
      await button(page, 'Save').click();
      const cropped = async () => (await lookUpMedia({ ids }, user.auth)).items.map(({ edits }) => !!edits?.crop);
      await expect(page.getByText('2 files edited')).toBeVisible();
      expect(await cropped()).toEqual([true, true, false]);
      await button(page, 'Undo').last().click();
      await expect.poll(cropped).toEqual([false, false, false]);
      await button(page, 'IMG_1-edited.png').click();
      await page.keyboard.press('ArrowRight');
      await expect(page.getByRole('dialog', { name: 'other.png' })).toBeVisible();
      await button(page, 'Close').click();
      await expectTiles(page, ['IMG_1.png', 'other.png']);

      await pick('IMG_1.png');
      await pick('other.png');
      await button(page, 'More').click();
      await page.getByRole('menuitem', { name: 'Stack', exact: true }).click();
      await expect(page.getByText('3 files stacked')).toBeVisible();
      await button(page, 'Undo').click();
      await expectTiles(page, ['IMG_1.png', 'other.png']);
      await pick('IMG_1.png');
      await choose(page, 'Unstack');
      await expectTiles(page, ['IMG_1.png', 'IMG_1-edited.png', 'other.png']);
    });

    test('duplicates are reviewed and merged with undo, and the Clean up page lists the rest', async ({
      page,
      user,
    }) => {
      const files = [
        ...[400, 320, 240].map((width) => landscape(`lake ${width}.png`, 'lake', width)),
        ...[400, 320].map((width) => landscape(`Screenshot ${width}.png`, 'screen', width)),
      ];
      await user.seed(files.map((file) => ({ file })));
      await expect.poll(async () => (await getMe(user.auth)).pending).toBe(0);
      const group = (name: string) => page.getByRole('region', { name: `Copies of ${name}` });
      const open = (name: RegExp) => page.getByRole('link', { name }).click();
      await page.goto('/clean-up');
      await expect(page.getByRole('link', { name: /Screenshots.*2 items/ })).toBeVisible();
      await open(/Duplicates.*2 groups/);
      await expect(group('lake 400.png')).toContainText('Best: it has the most pixels');
      await expectAccessible(page);

      await button(page, 'Not a copy').last().click();
      await expect(page.getByRole('radio', { name: 'Keep lake 240.png' })).toBeHidden();
      await group('Screenshot 400.png').getByRole('button', { name: 'Not duplicates' }).click();
      await expect(group('Screenshot 400.png')).toBeHidden();
      await button(page, 'Undo').click();
      await page.getByRole('radio', { name: 'Keep Screenshot 320.png' }).check();
      await button(page, 'Keep the best of 1 certain').click();
      await page.getByRole('dialog').getByRole('button', { name: 'Keep the best' }).click();
      await expect(page.getByText('1 copy moved to the trash')).toBeVisible();
      await expect(group('lake 400.png')).toBeHidden();
      await expect(page.getByRole('dialog')).toBeHidden();
      await button(page, 'Undo').click();
      await expect(group('lake 400.png')).toBeVisible();
      await button(page, 'Keep the chosen of these 2').click();
      await expect(page.getByText('2 copies moved to the trash')).toBeVisible();
      await button(page, 'Undo').click();
      await button(page, 'Keep the chosen one').click();
      await expect(group('Screenshot 400.png')).toBeHidden();

      await open(/^Back$/);
      await open(/Screenshots.*1 item/);
      await expectTiles(page, ['Screenshot 320.png']);
      await open(/^Back$/);
      await open(/Largest files.*4 items/);
      await expect(page.getByRole('main').getByRole('listitem').first()).toContainText('lake 400.png');
      await button(page, 'Move lake 400.png to the trash').click();
      await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(3);
    });
  });
}
