import { describeUploads } from '../src/api/generated';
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
  });
}
