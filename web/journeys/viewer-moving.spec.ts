import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { comeBack } from './people';
import { photo } from './support/files';
import { button, expect, expectTiles, phone, test, tile, tiles } from './support/test';
import type { User } from './support/user';
import { days, info, viewer } from './viewing';

const two = (value: number) => String(value).padStart(2, '0');

/** Tiny photos a minute apart, newest first, which are dated by their names. */
const burst = (day: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${day}_${two(8 + Math.floor(n / 60))}${two(n % 60)}00.png`).reverse();
const seedTiny = (user: User, names: string[]) =>
  user.seed(names.map((name) => ({ file: photo(name, { width: 24, height: 16 }) })));

/** The name of the first tile that is wholly below the title bar. */
const topTile = (page: Page) =>
  tiles(page).evaluateAll(
    (links) => links.find((link) => link.getBoundingClientRect().y > 68)?.ariaLabel?.split(', ')[0] ?? '',
  );

test('a double tap on a tile opens the viewer once, with its controls', async ({ page, user }) => {
  await user.seed(days());
  await page.goto('/albums');
  await page.getByRole('link', { name: 'Photos', exact: true }).click();

  await test.step('while the viewer is still loading', async () => {
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route(/assets\/Viewer/, (route) => held.then(() => route.continue()));
    await tile(page, 'day3.png').dblclick();
    await tile(page, 'day3.png').press('Enter');
    release();
    await expect(viewer(page, 'day3.png')).toBeVisible();
    await page.goBack();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page).toHaveURL('/');
  });

  await test.step('and when the second tap lands on the viewer', async () => {
    await page.clock.install();
    await tile(page, 'day2.png').dblclick();
    await expect(viewer(page, 'day2.png')).toBeVisible();
    await page.clock.runFor(1000);
    await button(page, 'Close').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page).toHaveURL('/');
  });
  await page.goBack();
  await expect(page).toHaveURL('/albums');
});

test('a double tap on the viewer’s trash takes one photo, and Undo brings it back', async ({ page, user }) => {
  const [id] = await user.seed(days());
  await page.goto(`/?view=${id}`);
  await button(page, 'Move to the trash').dblclick();
  await expect(viewer(page, 'day2.png')).toBeVisible();
  await button(page, 'Undo').click();
  await button(page, 'Close').click();
  await expectTiles(page, ['day3.png', 'day2.png', 'day1.png']);
  expect((await api.listMedia({ shelf: 'trash' }, user.auth)).items).toEqual([]);
});

test('a held arrow key stays within Safari’s limit on history writes', { tag: '@chromium' }, async ({ page, user }) => {
  const names = burst('20240501', 150);
  const ids = await seedTiny(user, names);
  await page.addInitScript(() => {
    const times: number[] = [];
    for (const name of ['pushState', 'replaceState'] as const) {
      const write = history[name].bind(history);
      history[name] = (...given) => {
        times.push(Date.now());
        if (times.filter((time) => time > Date.now() - 30_000).length > 100) throw new Error('Too many history writes');
        write(...given);
      };
    }
  });
  await page.goto('/');
  await tile(page, names[0] ?? '').click();
  await expect(viewer(page, names[0] ?? '')).toBeVisible();
  await page.evaluate(async (steps) => {
    for (let step = 0; step < steps; step++) {
      document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
  }, 200);
  await expect(viewer(page, names[149] ?? '')).toBeVisible();
  await expect(page).toHaveURL(`/?view=${ids[149]}`);
  await page.keyboard.press('ArrowLeft');
  await page.goBack();
  await expect(tile(page, names[148] ?? '')).toBeFocused();
  await expect(page).toHaveURL('/');
});

test('the place is kept by photo, however many arrive before it', { tag: '@chromium' }, async ({ page, user }) => {
  const names = burst('20220615', 120);
  const ids = await seedTiny(user, names);
  // Restoring from the trash is the quickest way to have 400 arrive.
  const arrivals = await seedTiny(user, burst('20220620', 400));
  async function setArrived(arrived: boolean) {
    await (arrived ? api.restoreMedia : api.trashMedia)({ ids: arrivals }, user.auth);
    await comeBack(page);
  }
  const shown = page.locator('.tile');

  for (const path of ['/', '/search?kind=photo']) {
    await setArrived(false);
    await page.goto(path);
    await expect(tiles(page).first()).toBeVisible();
    await page.evaluate(() => scrollTo(0, 2500));
    await expect.poll(() => topTile(page)).toMatch(/^20220615_0(8|9[0-3])/);
    const first = await topTile(page);
    const expectPlace = () => expect(tile(page, first)).toBeInViewport();

    await page.getByRole('link', { name: 'Albums' }).click();
    await expect(button(page, 'New album')).toBeVisible();
    await setArrived(true);
    await page.goBack();
    await expectPlace();

    // The same while the page is open.
    await setArrived(false);
    await expect(shown.first()).toHaveAttribute('data-index', /^\d\d?$/);
    await expectPlace();
    await setArrived(true);
    await expect(shown.first()).toHaveAttribute('data-index', /^4\d\d$/);
    await expectPlace();
  }

  await test.step('and the viewer stays on its photo', async () => {
    await setArrived(false);
    await page.goto(`/?view=${ids[50]}`);
    await expect(button(page, 'Next')).toBeVisible();
    await setArrived(true);
    await expect(shown.first()).toHaveAttribute('data-index', /^4\d\d$/);
    await button(page, 'Next').click();
    await expect(viewer(page, names[51] ?? '')).toBeVisible();
  });
});

test.describe('on a narrow screen', () => {
  test.use({ viewport: phone.viewport });

  test('Back closes Info, then the viewer, then the selection, and only then leaves', async ({ page, user }) => {
    await user.seed(days());
    const selected = page.getByText('1 selected');
    await page.goto('/albums');
    await page.getByRole('link', { name: 'Photos', exact: true }).click();

    await tile(page, 'day3.png').click();
    await button(page, 'Info').click();
    await expect(info(page)).toContainText('day3.png');
    await page.keyboard.press('ArrowRight');
    await page.goBack();
    await expect(info(page)).toBeHidden();
    await expect(viewer(page, 'day2.png')).toBeVisible();

    await test.step('also where Back comes as a request to close, as on Android', async () => {
      await page.keyboard.press('i');
      await expect(info(page)).toBeVisible();
      await page.keyboard.press('Escape');
      await expect(info(page)).toBeHidden();
      await expect(viewer(page, 'day2.png')).toBeVisible();
    });
    await page.goBack();
    await expect(page.getByRole('dialog')).toBeHidden();

    await tile(page, 'day1.png').press('Space');
    await expect(selected).toBeVisible();
    // The address stays the same, and so WebKit tells `goBack` of no navigation.
    await page.evaluate(() => history.back());
    await expect(selected).toBeHidden();
    await expect(page).toHaveURL('/');

    await test.step('what was closed by its button costs no Back', async () => {
      await tile(page, 'day1.png').press('Space');
      await button(page, 'Clear the selection').click();
      await tile(page, 'day1.png').click();
      await button(page, 'Info').click();
      await expect(info(page)).toBeVisible();
      await button(page, 'Close').first().press('Enter');
      await page.getByRole('dialog').getByRole('button', { name: 'Close' }).press('Enter');
      await expect(page.getByRole('dialog')).toBeHidden();
      await tile(page, 'day1.png').press('Space');
      await button(page, 'Clear the selection').click();
      await page.goBack();
      await expect(page).toHaveURL('/albums');
    });
  });
});

test.describe('on a touch screen', { tag: '@chromium' }, () => {
  test.use(phone);

  test('a swipe may start anywhere but on a button that is shown', async ({ page, user }) => {
    const ids = await user.seed(days());
    await page.goto(`/?view=${ids[1]}`);
    await expect(button(page, 'Next')).toBeAttached();
    const middle = phone.viewport.height / 2;
    for (const [x, y, name] of [
      [356, middle, 'day1.png'],
      [34, middle, 'day2.png'],
      [34, middle, 'day3.png'],
      [330, 70, 'day2.png'],
    ] as const) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(phone.viewport.width / 2, y, { steps: 4 });
      await page.mouse.up();
      await expect(viewer(page, name)).toBeVisible();
    }
  });
});
