import { unzipSync } from 'fflate';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAlbum } from '../src/api/generated';
import { photo, sha256, video } from './support/files';
import { button, choose, expect, expectAccessible, expectTiles, phone, select, test } from './support/test';
import { User } from './support/user';

const seoul = { lat: 37.566, lon: 126.978 };
const travels = [
  { name: 'harbour.png', takenLocal: '2024-03-01T10:00:00', caption: '부산에서 본 바다', lat: 35.1, lon: 129.04 },
  { name: 'palace.png', takenLocal: '2023-03-01T10:00:00', keywords: ['東京タワー'], favourite: true, ...seoul },
  { name: 'Café.png', takenLocal: '2022-03-01T10:00:00', lat: 48.853, lon: 2.349 },
];

test('search by words and filters', async ({ page, user }) => {
  const album = await createAlbum({ title: 'Été' }, user.auth);
  await user.seed(travels);
  await user.seed([{ file: video('clip.mp4', 1), takenLocal: '2021-03-01T10:00:00' }], album.id);
  await page.goto('/favourites');
  await expectTiles(page, ['palace.png']);
  await page.keyboard.press('/');
  const box = page.getByRole('searchbox');
  await expect(box).toBeFocused();

  const finds = { CAFE: 'Café.png', 부산: 'harbour.png', 東京: 'palace.png', paris: 'Café.png', ete: 'clip.mp4' };
  for (const [words, name] of Object.entries(finds)) {
    await box.fill(words);
    await expectTiles(page, [name]);
  }
  await expect(page.getByRole('link', { name: 'Été 1 item' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Photos').click();
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await box.fill('');
  await expectTiles(page, ['harbour.png', 'palace.png', 'Café.png']);
  await button(page, 'Dates').click();
  await page.getByLabel('From', { exact: true }).fill('2023-03-01');
  await button(page, 'Apply').click();
  await expectTiles(page, ['harbour.png', 'palace.png']);
  await button(page, 'Favourites').click();
  await page.reload();
  await expectTiles(page, ['palace.png']);
});

test('places on the built-in map', async ({ page, user }) => {
  await user.seed(travels);
  await page.goto('/places');
  await expect(page.locator('.land')).toBeVisible();
  await expect(page.getByRole('link', { name: 'GeoNames' })).toBeVisible();
  await expect(button(page, '2 items here')).toBeVisible();
  await expectAccessible(page);
  await button(page, '2 items here').click();
  await expect(button(page, '2 items here')).toBeHidden();
  await button(page, '1 item here').press('Enter');
  await expect(page.locator('.tile')).toHaveCount(1);
  await page.goBack();
  await page.getByRole('link', { name: 'Paris France' }).click();
  await expectTiles(page, ['Café.png']);
});

test('nothing hides a marker or a place’s count', async ({ page, user }) => {
  await user.seed([
    { name: 'reykjavik.png', lat: 64.14, lon: -21.9 },
    { name: 'dubai.png', lat: 25.2, lon: 55.27 },
    { name: 'wellington.png', lat: -41.29, lon: 174.78 },
  ]);
  await page.goto('/places');
  const markers = page.locator('.cluster');
  await expect(markers).toHaveCount(3);
  const covered = await markers.evaluateAll(
    (all) =>
      all.filter((marker) => {
        const { right, top, height } = marker.getBoundingClientRect();
        return !marker.contains(document.elementFromPoint(right - 2, top + height / 2));
      }).length,
  );
  expect(covered).toBe(0);

  await page.setViewportSize(phone.viewport);
  const count = page.getByRole('link', { name: 'Dubai United Arab Emirates' }).getByText('· 1', { exact: true });
  await count.scrollIntoViewIfNeeded();
  await expect(count).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test('a tile server is used once the admin names one', async ({ page, context, ownServer }) => {
  const tiles = createServer((_, response) => response.end(photo('tile').buffer)).listen(0, '127.0.0.1');
  await once(tiles, 'listening');
  const server = await ownServer({
    ALBUMEN_MAP_TILE_URL: `http://127.0.0.1:${(tiles.address() as AddressInfo).port}/{z}/{x}/{y}.png`,
  });
  await (await User.signUp(context, server.url)).seed([{ name: 'palace.png', ...seoul }]);
  await page.goto(`${server.url}/places`);
  await expect(page.locator('.leaflet-tile').first()).toHaveJSProperty('naturalWidth', 120);
  await expect(page.locator('.land')).toBeHidden();
  tiles.close();
});

test('a selection and an album download as ZIPs, with names that collide', async ({ page, user }) => {
  const album = await createAlbum({ title: 'Twins' }, user.auth);
  const files = ['same.png', 'SAME.png', 'other.png'].map((name) => photo(name));
  await user.seed(
    files.map((file) => ({ file })),
    album.id,
  );
  async function downloaded(start: () => Promise<unknown>) {
    const [download] = await Promise.all([page.waitForEvent('download'), start()]);
    const entries = Object.entries(unzipSync(readFileSync(await download.path())));
    expect(new Set(entries.map(([name]) => name.toLowerCase())).size).toBe(entries.length);
    return entries.map(([, bytes]) => sha256(Buffer.from(bytes))).sort();
  }
  const hashes = files.map(({ buffer }) => sha256(buffer));

  await page.goto(`/albums/${album.id}`);
  expect(await downloaded(() => choose(page, 'Download album'))).toEqual(hashes.toSorted());
  await page.getByRole('checkbox', { name: 'Today' }).click();
  await expect(page.getByText('3 selected')).toBeVisible();
  await select(page, 'other.png');
  expect(await downloaded(() => button(page, 'Download').click())).toEqual(hashes.slice(0, 2).sort());
});
