import * as api from '../src/api/generated';
import { Frame } from './framing';
import { test } from './people';
import { homeHost } from './support/browser';
import { video } from './support/files';
import { button, expect, expectAccessible, expectTiles, phone, tile } from './support/test';

const hour = 3600_000;
const taken = (name: string, day: string) => ({ name, takenLocal: `${day}T12:00:00` });

test('a visitor opens a gift, comes back to what is new, and plays all of it', async ({
  user,
  elsewhere,
  serverUrl,
}) => {
  const title = 'The summer when we all went to the island, and it rained on every day but the very last one';
  const { id } = await api.createAlbum({ title, description: 'With <b>love</b>' }, user.auth);
  const inner = await api.createAlbum({ title: 'Films', parentId: id }, user.auth);
  for (const albumId of [id, inner.id]) await api.updateAlbum(albumId, { sort: 'oldest' }, user.auth);
  await user.seed([taken('a.png', '2024-06-14'), taken('b.png', '2024-06-15')], id);
  const films = ['plays', 'stalls', 'broken'].map((name, at) => ({
    file: video(`${name}.mp4`, at + 1),
    takenLocal: `2024-06-1${6 + at}T12:00:00`,
  }));
  const [, stalls, broken] = await user.seed(films, inner.id);
  const { token } = await api.createLink(id, { includeInside: true }, user.auth);

  const visitor = await elsewhere(phone);
  const frame = await Frame.watch(visitor);
  // As a browser that allows no sound before a tap.
  await visitor.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      if (this.muted) return play.call(this);
      this.pause();
      return Promise.reject(new DOMException('', 'NotAllowedError'));
    };
    addEventListener(
      'ended',
      ({ target }) => sessionStorage.setItem('ended', (target as Element).ariaLabel ?? ''),
      true,
    );
  });
  // Over plain HTTP, where there is no wake lock.
  await visitor.goto(`${serverUrl.replace('127.0.0.1', homeHost)}/s/${token}`);
  const front = visitor.locator('header');
  await expect(front).toContainText(/From Tester .* 14\s*–\s*18 June 2024 · 5\sitems .* With <b>love<\/b>/);
  const heading = visitor.getByRole('heading', { name: title });
  expect(
    await heading.evaluate((h1) => h1.scrollHeight < h1.clientHeight + 8 && h1.scrollWidth <= h1.clientWidth),
  ).toBe(true);
  await expect(button(visitor, 'Play')).toBeInViewport({ ratio: 1 });
  await expectTiles(visitor, ['a.png', 'b.png']);
  await expect(visitor.getByRole('heading')).toHaveCount(1);
  await expectAccessible(visitor);
  await visitor.getByRole('link', { name: 'Films' }).click();
  await expectTiles(visitor, ['plays.mp4', 'stalls.mp4', 'broken.mp4']);
  await visitor.getByRole('link', { name: title }).click();
  await expectTiles(visitor, ['a.png', 'b.png']);

  // An old scan is new when it is added, and the open page hears of it.
  const news = visitor.getByText('new since your last visit');
  await expect(news).toBeHidden();
  await user.seed([taken('scan.png', '1975-03-09')], id);
  await expect(news).toHaveText('1 new since your last visit');
  const address = visitor.url();
  await visitor.goto('about:blank');
  await user.seed([taken('c.png', '2024-06-20')], id);
  await user.seed([taken('d.png', '2024-06-21')], inner.id);
  await frame.wind(24 * hour);
  await visitor.goto(address);
  await expect(news).toHaveText('2 new since your last visit');
  await visitor.reload();
  await expect(tile(visitor, 'c.png')).toContainText('New');
  await expect(tile(visitor, 'scan.png')).not.toContainText('New');
  await news.click();
  await expectTiles(visitor, ['d.png', 'c.png']);
  await button(visitor, 'Show everything').click();
  await expectTiles(visitor, ['scan.png', 'a.png', 'b.png', 'c.png']);

  const isFileOf =
    (mediaId = '') =>
    (url: URL) =>
      url.href.includes(mediaId) && !/preview|tile/.test(url.pathname);
  await visitor.route(isFileOf(stalls), () => {});
  await visitor.route(isFileOf(broken), (route) => route.fulfill({ contentType: 'video/mp4', body: 'no video' }));
  await button(visitor, 'Play').click();
  await expect(visitor.getByRole('img', { name: 'scan.png' })).toBeVisible();
  await expect(visitor.locator('video.awake')).toHaveJSProperty('paused', false);
  await expect(visitor.locator('video.awake')).toHaveJSProperty('videoWidth', 32);
  await visitor.keyboard.press('Tab');
  await button(visitor, 'Loop').click();
  await expectAccessible(visitor);
  while (!(await frame.shown()).includes('plays.mp4')) await frame.next(1);
  await expect.poll(() => frame.shown()).toContain('stalls.mp4');
  expect(await visitor.evaluate(() => sessionStorage.getItem('ended'))).toBe('plays.mp4');
  await frame.next(1, 20_000);
  await expect(visitor.locator('video:not(.awake)')).toHaveCount(0);
  await frame.next(1);
  await frame.wind(5000);
  await expect(visitor).toHaveURL(address);
  expect((await frame.shown()).join(' ')).toBe('scan.png a.png b.png c.png plays.mp4 stalls.mp4 broken.mp4 d.png');
});

test('a photo frame runs for weeks, until its link ends', async ({ user, elsewhere, watch }) => {
  const { id } = await api.createAlbum({ title: 'Frame' }, user.auth);
  const names = ['a.png', 'b.png', 'c.png', 'd.png', 'e.png'];
  const ids = await user.seed(
    names.map((name) => ({ name })),
    id,
  );
  const link = await api.createLink(id, { password: 'sesame' }, user.auth);

  const tv = await elsewhere();
  const frame = await Frame.watch(tv);
  await frame.expireWithTheClock();
  // As old as the oldest browser that a frame may have.
  await tv.addInitScript(() => {
    for (const name of ['any', 'timeout']) Reflect.deleteProperty(AbortSignal, name);
    for (const name of ['popover', 'hidePopover']) Reflect.deleteProperty(HTMLElement.prototype, name);
    Reflect.deleteProperty(Array.prototype, 'toSorted');
  });
  await tv.addInitScript(() => {
    const locks: { released: boolean }[] = [];
    const request = async () => locks[locks.push({ released: false, release: async () => {} } as never) - 1];
    Object.defineProperty(navigator, 'wakeLock', { value: { request, locks } });
  });
  const locks = (release = false) =>
    tv.evaluate((release) => {
      const { locks } = navigator.wakeLock as unknown as { locks: { released: boolean }[] };
      for (const lock of locks) lock.released ||= release;
      return locks.filter(({ released }) => !released).length;
    }, release);
  watch.allow(/40[14].*\/links\//, /ERR_INTERNET_DISCONNECTED/);
  await tv.goto(`/s/${link.token}?play=1`);
  await tv.getByLabel('Password').fill('sesame');
  await tv.keyboard.press('Enter');
  await expect.poll(() => frame.shown()).not.toEqual([]);

  // By remote: pause, step on and back, then down to the buttons for a slower pace and shuffle.
  await tv.keyboard.press('Enter');
  await expect(tv.getByRole('dialog').getByRole('button', { name: 'Play' })).toBeVisible();
  const current = tv.locator('.slide[aria-hidden=false] img');
  const paused = (await frame.shown()).at(-1) ?? '';
  await tv.keyboard.press('ArrowRight');
  await expect(current).not.toHaveAttribute('alt', paused);
  await tv.keyboard.press('ArrowLeft');
  await expect(current).toHaveAttribute('alt', paused);
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter', 'ArrowRight', 'Enter'])
    await tv.keyboard.press(key);
  await expect(button(tv, 'Shuffle')).toHaveAttribute('aria-pressed', 'true');
  await tv.evaluate(() => sessionStorage.removeItem('shown'));
  await tv.reload();
  await expect(current).toBeVisible();
  await expect(tv.locator('[aria-label^="Speed: 10 sec"]')).toBeAttached();
  await frame.next(4, 10_000);
  expect((await frame.shown())[0]).toBe(paused);
  expect((await frame.shown()).slice(0, 5).toSorted()).toEqual(names);
  await expect(button(tv, 'Shuffle')).toBeHidden();

  // Each photo now comes long after the last one's URL has expired, and the first pass ends on the way.
  const nodes = () => tv.locator('*').count();
  const nodesAtFirst = await nodes();
  expect(await locks()).toBe(1);
  await locks(true);
  await frame.next(15, 24 * hour);
  expect(await locks()).toBe(1);
  await expect.poll(nodes).toBeLessThanOrEqual(nodesAtFirst);

  // Neither a cut network nor a proxy that has lost its server takes the picture away.
  const waiting = tv.getByText('Trying again');
  await tv.context().setOffline(true);
  await tv.route(/\/api\//, (route) => route.abort('internetdisconnected'));
  await frame.wind(hour);
  await expect(waiting).toBeAttached();
  await tv.context().setOffline(false);
  await tv.route(/\/api\//, (route) => route.fulfill({ status: 404, body: 'no such service' }));
  const refusal = tv.waitForResponse(new RegExp(`/links/${link.token}$`));
  await frame.wind(hour);
  await refusal;
  await user.seed([{ name: 'f.png' }], id);
  await api.removeFromAlbum(id, { ids: ids.slice(0, 1) }, user.auth);
  await expect(current).toBeVisible();
  await tv.unroute(/\/api\//);
  const later = await frame.next(10, 15_000);
  expect(new Set(later)).toEqual(new Set([...names.slice(1), 'f.png']));
  await expect(waiting).not.toBeAttached();

  // A newer server that no longer understands this app.
  await tv.route('/', (route) => route.fulfill({ contentType: 'text/html', body: '<script src="/assets/newer.js">' }));
  await tv.route(/\/lookup$/, (route) => route.fulfill({ status: 404, body: 'no such operation' }));
  let reloads = 0;
  tv.once('domcontentloaded', () => reloads++);
  await expect.poll(async () => reloads || frame.wind(15_000).catch(() => {}), { intervals: [100] }).toBe(1);
  await tv.unroute(/\/lookup$/);
  await frame.next(1, 15_000);

  await tv.keyboard.press('MediaPlayPause');
  await api.revokeLink(id, link.id, user.auth);
  await expect(tv.getByRole('heading', { name: 'This link doesn’t work' })).toBeVisible();
  await expect(tv.locator('img')).toHaveCount(0);
  await tv.unrouteAll({ behavior: 'ignoreErrors' });
});
