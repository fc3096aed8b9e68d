import { mkdirSync, writeFileSync } from 'node:fs';
import { photo } from './support/files';
import { button, expect, expectAccessible, expectTiles, phone, pick, test, tile } from './support/test';

for (const [size, options] of Object.entries({ desktop: {}, phone })) {
  test.describe(size, () => {
    test.use(options);

    test('old scans show the year of their folder as a guess, until it is corrected', async ({ page, user }, info) => {
      await user.seed([{ file: photo('new year.png'), takenLocal: '1974-01-01T12:00:00' }]);
      const folder = info.outputPath('1974 Wedding');
      mkdirSync(folder, { recursive: true });
      const whole = photo('scan', { width: 900, height: 600 }).buffer;
      writeFileSync(`${folder}/scan0001.png`, whole.subarray(0, whole.indexOf('paDd') - 20));
      writeFileSync(`${folder}/1985-07 Rome.png`, photo('rome').buffer);
      await page.goto('/');
      await pick(page, folder);
      await expectTiles(page, ['1985-07 Rome.png', 'new year.png', 'scan0001.png']);
      await page.reload();
      const headings = page.getByRole('main').getByRole('heading', { level: 2 });
      await expect(headings).toHaveText(['July 1985', 'Tue, 1 Jan 1974', '1974']);

      await tile(page, 'scan0001.png').click();
      await expect(page.getByText('The file ends early')).toBeVisible();
      await button(page, 'Info').click();
      const panel = page.getByRole('complementary', { name: 'Info' });
      await expect(panel).toContainText(/1974\s*Guessed from/);

      await button(page, 'Edit date and time').click();
      await expect(page.getByLabel('Year', { exact: true })).toHaveValue('1974');
      await page.getByLabel('What is known').selectOption('Only the month');
      await page.getByLabel('Month', { exact: true }).selectOption('June');
      await expectAccessible(page);
      await button(page, 'Save').click();
      await expect(panel).toContainText('June 1974');
      await expect(panel).not.toContainText('Guessed');
      await button(page, 'Undo').click();
      await expect(panel).toContainText('Guessed from');
      await expect(panel).not.toContainText('June');
    });
  });
}
