import { gzipSync } from 'node:zlib';
import { createAlbum, logOut } from '../src/api/generated';
import { photo } from './support/files';
import { button, expect, expectAccessible, expectTiles, phone, pick, test, tile, uploadPanel } from './support/test';
import { newEmail, password, User } from './support/user';

test('the first load is small, and under a strict policy', async ({ page, user }) => {
  await user.seed([{ name: 'one.png' }]);
  const loaded: Promise<Buffer>[] = [];
  const urls: string[] = [];
  page.on(
    'response',
    (response) => /\.(js|css)$/.test(response.url()) && urls.push(response.url()) && loaded.push(response.body()),
  );
  const policy = (await page.goto('/'))?.headers()['content-security-policy'];
  await expect(tile(page, 'one.png')).toBeVisible();

  const bytes = (await Promise.all(loaded)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThanOrEqual(120_000);
  expect(urls.join()).not.toMatch(/Viewer|Upload|Places|worker-|\/ko-/);
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-|\*/);
});

test('markup in a title, a caption or a file name shows as text', async ({ page, user }) => {
  const markup = '<img src=x onerror=alert(1)><b>bold';
  const album = await createAlbum({ title: markup, description: markup }, user.auth);
  await user.seed([{ name: `${markup}.png`, caption: markup, keywords: [markup] }], album.id);
  await page.goto(`/albums/${album.id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  await expect(page).toHaveTitle(`${markup} · Albumen`);
  await pick(page, [{ ...photo('x'), name: `${markup}.txt` }]);
  await expect(uploadPanel(page)).toContainText(`${markup}.txt`);
  await tile(page, `${markup}.png`).click();
  await expect(page.getByRole('dialog').getByText(markup, { exact: true })).toBeVisible();
  await button(page, 'Info').click();
  await expect(page.getByRole('complementary').getByText(`${markup}.png`)).toBeVisible();
  await expect(page.locator('b, img[src=x]')).toHaveCount(0);
});

test('the keyboard alone selects, acts, opens and uses menus', async ({ page, user }) => {
  await user.seed([3, 2, 1].map((hour) => ({ name: `${hour}.png`, takenLocal: `2024-05-01T0${hour}:00:00` })));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.goto('/');
  await expectTiles(page, ['3.png', '2.png', '1.png']);
  await press('Tab', 'Enter');
  await expect(page.getByRole('menuitem', { name: 'Choose files' })).toBeFocused();
  await press('ArrowDown');
  await expect(page.getByRole('menuitem', { name: 'Choose a folder' })).toBeFocused();
  await press('Escape', 'Tab', 'Tab');
  await expect(tile(page, '3.png')).toBeFocused();
  await press('Space', 'ArrowRight');
  await expect(tile(page, '2.png')).toBeFocused();
  await press('Shift+Space');
  await expect(page.getByText('2 selected')).toBeVisible();
  await press('f');
  await expect(page.getByRole('link', { name: ', favourite' })).toHaveCount(2);

  await press('Enter');
  await expect(page.getByRole('dialog', { name: '2.png' })).toBeVisible();
  await press('Delete');
  await expect(page.getByRole('dialog', { name: '1.png' })).toContainText('1 item moved to the trash');
  await press('z', 'Escape');
  await expectTiles(page, ['3.png', '2.png', '1.png']);
  await expect(tile(page, '1.png')).toBeFocused();
  await press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
});

test('loading, failing, a wrong address and an ended session', async ({ page, user, watch }) => {
  watch.allow(/ERR_FAILED/, /401/);
  await user.seed([{ name: 'one.png' }]);
  // With its feed, the page would load again by itself before anybody could ask it to.
  await page.route('**/api/v1/changes', () => {});
  let cutOff = () => {};
  await page.route('**/media/months*', (route) => (cutOff = () => void route.abort()), { times: 1 });
  const asked = page.waitForRequest('**/media/months*');
  await page.goto('/');
  await asked;
  await expect(page.getByRole('main').getByRole('progressbar', { name: 'Loading' })).toBeVisible();
  cutOff();
  await expect(page.getByText('That didn’t load')).toBeVisible();
  await button(page, 'Try again').click();
  await expectTiles(page, ['one.png']);

  await page.unroute('**/api/v1/changes');
  await page.goto('/albums/nothing');
  await expect(page.getByText('There is no such page')).toBeVisible();
  await logOut(user.auth);
  await expect(page.getByRole('heading', { name: 'Welcome back' })).toBeVisible();
});

test.describe('in Korean, on a phone', () => {
  test.use({ ...phone, locale: 'ko-KR' });

  test('the browser’s language is followed, and can be changed', async ({ page, user }) => {
    await user.seed([{ name: 'one.png', takenLocal: '2024-05-01T10:00:00' }]);
    await page.goto('/');
    await expect(page.getByRole('heading', { name: '2024년 5월 1일' })).toBeVisible();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ko');
    await button(page, '더보기').tap();
    await page.getByRole('menuitem', { name: '설정' }).tap();
    await expect(page.getByRole('heading', { name: '프로필' })).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('언어').selectOption('English');
    await expect(page.getByRole('heading', { name: 'Profile' })).toBeVisible();
    await page.reload();
    await expect(page.getByRole('link', { name: 'Albums' })).toBeVisible();
  });

  test('a new account’s first album has a Korean title', async ({ page }) => {
    await page.goto('/signup');
    await page.getByLabel('이름').fill('시험');
    await page.getByLabel('이메일').fill(newEmail());
    await page.getByLabel('비밀번호', { exact: true }).fill(password);
    await button(page, '계정 만들기').tap();
    await page.getByRole('link', { name: '앨범' }).click();
    await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/내 사진/]);
  });
});

test.describe('installed', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the app opens without its server, and says so', async ({ page, context, ownServer, watch }) => {
    watch.allow(/ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE/);
    const server = await ownServer();
    await User.signUp(context, server.url);
    await page.goto(server.url);
    await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    const { installabilityErrors } = await (await context.newCDPSession(page)).send('Page.getInstallabilityErrors');
    // A test's profile is always a private one.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

    await expect(page.getByText('Your photos will live here')).toBeVisible();
    await server.stop();
    await expect(page.getByText('No connection to the server')).toBeVisible();
    await page.goto(`${server.url}/albums`);
    await expect(page.getByText('The server can’t be reached')).toBeVisible();
  });
});
