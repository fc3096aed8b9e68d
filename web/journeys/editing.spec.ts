import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { field } from './accountSteps';
import { button, choose, expect, expectAccessible, phone, select, test, tile, tiles } from './support/test';
import type { User } from './support/user';
import { info } from './viewing';

const selection = (page: Page) => page.getByRole('region', { name: 'Selection' });
const offer = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Suggestions' }).getByRole('button', { name });
const found = async (user: User, query: Parameters<typeof api.searchMedia>[0]) =>
  (await api.searchMedia(query, user.auth)).items.map(({ name }) => name).sort();
const favourites = async (user: User) =>
  (await api.listMedia({ shelf: 'favourites' }, user.auth)).items.map(({ name }) => name);

test('all of a search is tagged without being loaded, and that is undone', async ({ page, user }) => {
  await user.seed([
    { name: 'sea 1.png', keywords: ['old'] },
    { name: 'sea 2.png', favourite: true },
    { name: 'sea 3.png' },
    { name: 'town.png', addTags: ['Places|France|Paris'] },
  ]);
  // The first page has two results, and the next comes only for an action, as in a list that is too long to load.
  await page.route(/\/api\/v1\/search\?/, (route) => {
    const url = new URL(route.request().url());
    if (url.searchParams.get('limit') === '500') return route.continue();
    if (url.searchParams.has('cursor')) return;
    url.searchParams.set('limit', '2');
    return route.continue({ url: url.toString() });
  });
  await page.goto('/search?q=sea');
  await expect(tiles(page)).toHaveCount(2);
  await page.keyboard.press('Control+a');
  await expect(selection(page)).toContainText('All selected');
  await page.keyboard.press('t');
  await field(page, 'Add a tag').fill('fra');
  await offer(page, 'Places › France › Paris').click();
  await field(page, 'Add a tag').fill('Trips > 2024');
  await page.keyboard.press('Enter');
  await expectAccessible(page);
  await button(page, 'Remove old (1 of 3)').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Changed the tags of 3 items')).toBeVisible();
  expect(await found(user, { tag: ['France', 'Trips'] })).toEqual(['sea 1.png', 'sea 2.png', 'sea 3.png']);
  expect(await found(user, { tag: ['old'] })).toEqual([]);
  await button(page, 'Undo').click();
  await expect.poll(() => found(user, { tag: ['France'] })).toEqual(['town.png']);
  expect(await found(user, { tag: ['old'] })).toEqual(['sea 1.png']);

  await page.keyboard.press('Control+a');
  await page.keyboard.press('f');
  await expect(page.getByText('2 items added to favourites')).toBeVisible();
  await button(page, 'Undo').click();
  await expect.poll(() => favourites(user)).toEqual(['sea 2.png']);

  const spared = (await tiles(page).first().getAttribute('aria-label'))?.split(',')[0] ?? '';
  await page.keyboard.press('Control+a');
  await select(page, spared);
  await expect(selection(page)).toContainText('All but 1');
  await choose(page, 'Give stars');
  await button(page, '4 stars').click();
  await expect(page.getByText('Changed the stars of 2 items')).toBeVisible();
  expect(await found(user, { stars: 4 })).not.toContain(spared);
});

test.describe('on a phone', () => {
  test.use(phone);

  test('a place is chosen by name and on the map, removed, and taken back', async ({ page, user }) => {
    const ids = await user.seed([{ name: 'a.png', caption: 'Typed' }, { name: 'b.png' }]);
    const media = async () => (await api.lookUpMedia({ ids }, user.auth)).items;
    await page.goto('/');
    await tile(page, 'a.png').focus();
    await page.keyboard.press('Space');
    await choose(page, 'Select all');
    await expect(selection(page)).toContainText('2 selected');
    await choose(page, 'Set the place');
    await field(page, 'Town or coordinates').fill('München');
    await offer(page, 'Munich').first().click();
    await expectAccessible(page);
    await button(page, 'Save').click();
    await expect(page.getByText('Changed the place of 2 items')).toBeVisible();
    expect(await found(user, { q: 'munich' })).toEqual(['a.png', 'b.png']);

    await tile(page, 'a.png').click();
    await choose(page, 'Set the place');
    await page.getByRole('group', { name: 'Map on which' }).click({ position: { x: 20, y: 20 } });
    await button(page, 'Save').click();
    await expect(page.getByText('Changed the place of 1 item')).toBeVisible();
    expect(await found(user, { q: 'munich' })).toEqual(['b.png']);
    await choose(page, 'Set the place');
    await button(page, 'Remove the place').click();
    await expect.poll(async () => (await media())[0]?.lat).toBeNull();

    await choose(page, 'Back to what the file says');
    await page.getByRole('switch', { name: 'Caption' }).check();
    await button(page, 'Go back').click();
    await button(page, 'Info').click();
    await expect(info(page).getByRole('textbox')).toHaveValue('');
  });
});
