import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getMe } from '../src/api/generated';
import type { TestFile } from './support/files';
import { testModels } from './support/models';
import { button, choose, expect, expectAccessible, expectTiles, phone, test, tile, tileNames } from './support/test';
import { User } from './support/user';
import { info } from './viewing';

/** A photo of what the browser draws. */
async function drawn(page: Page, name: string, html: string): Promise<TestFile> {
  await page.setContent(`<div style="width: 640px; height: 480px; display: grid; place-items: center">${html}</div>`);
  return { name, mimeType: 'image/png', buffer: await page.locator('div').first().screenshot() };
}

/** NASA's portrait of an astronaut, which is fetched with the models. */
function portrait(width: number) {
  const file = readFileSync(join(testModels(), '../published/astronaut.png'));
  return `<img width="${width}" src="data:image/png;base64,${file.toString('base64')}">`;
}

test('pictures are found by what they show and say', async ({ page, context, ownServer }) => {
  const receipt =
    '<pre style="font: 30px sans-serif">RECEIPT\nHarbour Bakery\nBread   3.50\nCoffee   2.80\nTotal   6.30</pre>';
  const seeds = [
    { file: await drawn(page, 'a.png', portrait(480)), takenLocal: '2019-07-01T10:00:00' },
    { file: await drawn(page, 'b.png', portrait(400)), takenLocal: '2021-07-01T10:00:00' },
    { file: await drawn(page, 'c.png', receipt), takenLocal: '2020-01-01T10:00:00', lat: 37.566, lon: 126.978 },
    { name: 'd.png', takenLocal: '2018-01-01T10:00:00' },
  ];
  const server = await ownServer({ ALBUMEN_MODELS_DIR: testModels() });
  const user = await User.signUp(context, server.url);
  await user.seed(seeds);
  await expect.poll(async () => (await getMe(user.auth)).pending).toBe(0);

  await page.goto(`${server.url}/search`);
  await expect(page.getByRole('region', { name: 'Places' })).toContainText('Seoul');
  const things = page.getByRole('region', { name: 'Things' });
  await expect(things.getByRole('link')).toHaveText(['Receipt']);
  await expectAccessible(page);
  await things.getByRole('link').click();
  await expectTiles(page, ['c.png']);

  const box = page.getByRole('searchbox');
  await box.fill('An astronaut in 2019');
  await expectTiles(page, ['a.png']);
  await button(page, '2019').click();
  await expect(box).toHaveValue('An astronaut');
  await expect(page.getByRole('main').getByRole('status')).toHaveText('2 items');
  await button(page, 'Show more').click();
  await expect.poll(async () => (await tileNames(page)).slice(2).sort()).toEqual(['c.png', 'd.png']);
  await expect(button(page, 'Show more')).toBeHidden();

  await page.setViewportSize(phone.viewport);
  await tile(page, 'a.png').click();
  await choose(page, 'More like this');
  await expectTiles(page, ['b.png']);
  await expectAccessible(page);
  await button(page, 'Like one picture').click();

  await box.fill('bakery');
  await expectTiles(page, ['c.png']);
  await tile(page, 'c.png').click();
  await button(page, 'Info').click();
  await context.grantPermissions(['clipboard-read']);
  await info(page).getByRole('button', { name: 'Copy' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('RECEIPT\nHarbour Bakery\n');
  await expectAccessible(page);
});

test('a search is understood, filtered, and saved as an album that stays current', async ({ page, user }) => {
  const munich = { lat: 48.137, lon: 11.575 };
  await user.seed([
    { name: 'beer.png', takenLocal: '2023-07-04T10:00:00', keywords: ['Food'], rating: 4, ...munich },
    { name: 'park.png', takenLocal: '2023-07-02T10:00:00', ...munich },
    { name: 'snow.png', takenLocal: '2023-12-02T10:00:00', ...munich },
  ]);
  await page.goto('/search');
  await page.getByRole('searchbox').fill('München July 2023');
  await expectTiles(page, ['beer.png', 'park.png']);
  await expect(button(page, 'München (Munich)')).toBeVisible();
  await button(page, 'July 2023').click();
  await expect(page.getByRole('main').getByRole('status')).toHaveText('3 items');

  await page.setViewportSize(phone.viewport);
  await button(page, 'More filters').click();
  await page.getByLabel('Stars').selectOption('3 stars or more');
  await page.getByLabel('Keyword').selectOption('Food (1)');
  await button(page, 'Apply').click();
  await expectTiles(page, ['beer.png']);
  await expectAccessible(page);
  await button(page, 'Save as album').click();
  await page.getByLabel('Title').fill('Good meals');
  await button(page, 'Save').click();
  await expect(page.getByRole('heading', { name: 'Good meals' })).toBeVisible();

  await user.seed([
    { name: 'pretzel.png', takenLocal: '2024-01-01T10:00:00', keywords: ['food'], rating: 5, ...munich },
  ]);
  await page.goto('/albums');
  await page.getByRole('link', { name: 'Good meals' }).click();
  await expectTiles(page, ['pretzel.png', 'beer.png']);
  await choose(page, 'Remove');
  await button(page, 'Remove').click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/My photos/]);
});
