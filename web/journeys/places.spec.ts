import { photo } from './support/files';
import { button, expect, expectAccessible, expectTiles, test, tile } from './support/test';

test('a place’s card opens exactly its photos, and namesakes are told apart', async ({ page, user }) => {
  await user.seed([
    { name: 'west.png', lat: 45.52, lon: -122.68 },
    { name: 'east.png', lat: 43.66, lon: -70.26 },
    { name: 'temple.png', lat: 35.02, lon: 135.75, takenLocal: '2024-05-02T10:00:00' },
    { name: 'sandbar.png', lat: 35.535, lon: 135.195 },
  ]);
  await page.goto('/places');
  const cards = { 'Portland Oregon': 'west.png', 'Portland Maine': 'east.png', 'Kyoto Japan': 'temple.png' };
  for (const [card, name] of Object.entries(cards)) {
    await page.getByRole('link', { name: `${card} · 1` }).click();
    await expectTiles(page, [name]);
    await expect(button(page, card.replace(' ', ', '))).toBeVisible();
    await page.goBack();
  }
  await page.goForward();
  await page.getByRole('searchbox').fill('kyoto');
  await expect(page).toHaveURL(/q=kyoto/);
  await expectTiles(page, ['temple.png']);
  await expectAccessible(page);
  await button(page, 'Kyoto, Japan').click();
  await expectTiles(page, ['sandbar.png', 'temple.png']);
});

test('On this day has all of a year’s photos', async ({ page, user }) => {
  // Four years back, so that there is such a day even on 29 February.
  const today = new Date().toISOString().replaceAll('-', '');
  const day = `${Number(today.slice(0, 4)) - 4}${today.slice(4, 8)}`;
  const names = Array.from({ length: 45 }, (_, n) => `${day}_12${n + 10}00.png`);
  await user.seed(names.map((name) => ({ file: photo(name, { width: 24, height: 16 }) })));
  await page.goto('/');
  await page.getByRole('link', { name: 'On this day' }).click();
  await expect(page.getByRole('heading', { name: 'On this day' })).toBeVisible();
  await tile(page, names[44] ?? '').press('End');
  await expect(tile(page, names[0] ?? '')).toBeFocused();
});
