import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { photo, type TestFile } from './support/files';
import { button, choose, expect, expectAccessible, expectTiles, phone, test, uploadPanel } from './support/test';
import { password, User } from './support/user';

interface Login {
  address: string;
  username: string;
  password: string;
}

async function shownLogin(page: Page): Promise<Login> {
  const read = (label: string) => page.getByLabel(label, { exact: true }).last().inputValue();
  return { address: await read('Address'), username: await read('User name'), password: await read('Password') };
}

/** Sends a file as a backup app would, and returns the answer's status. */
async function send({ address, username, password }: Login, file: TestFile) {
  const headers = { Authorization: `Basic ${btoa(`${username}:${password}`)}` };
  return (await fetch(address + file.name, { method: 'PUT', headers, body: new Uint8Array(file.buffer) })).status;
}

test('a phone is set up, counted, given a new password and removed', async ({ page, user }) => {
  const album = await api.createAlbum({ title: 'Family' }, user.auth);
  await api.createLink(album.id, {}, user.auth);
  await page.goto('/settings');
  await button(page, 'Back up a phone').click();
  await page.getByLabel('Name of the phone').fill('Pocket');
  await page.getByLabel('Also put its photos in').selectOption(album.id);
  await expect(page.getByText('Others will see every photo')).toBeVisible();
  await button(page, 'Continue').dblclick();

  await expect(page.getByAltText('QR code with this phone’s login')).toBeVisible();
  await expect(page.getByText('works only on this computer')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('App', { exact: true }).selectOption('folderSync');
  const login = await shownLogin(page);
  await button(page, 'Done').click();
  const first = photo('a.jpg');
  expect([await send(login, first), await send(login, { ...first, name: 'b.jpg' })]).toEqual([201, 201]);
  await expect(page.getByText(/1 item added .* · 1 duplicate · Into “Family”/)).toHaveCount(1);

  await button(page, 'Back up a phone').click();
  await page.getByLabel('Name of the phone').fill('pocket');
  await button(page, 'Continue').click();
  await expect(page.getByText('You have a phone named “Pocket” already')).toBeVisible();
  await button(page, 'Cancel').click();

  await choose(page, 'New password', 'More for Pocket');
  await button(page, 'New password').click();
  await page.getByLabel('App', { exact: true }).selectOption('other');
  const renewed = await shownLogin(page);
  await button(page, 'Done').click();
  expect([await send(login, first), await send(renewed, first)]).toEqual([401, 204]);

  await choose(page, 'Remove', 'More for Pocket');
  await button(page, 'Remove').click();
  await expect(page.getByText('No phone backs up yet.')).toBeVisible();
  expect(await send(renewed, first)).toBe(401);
  await page.goto(`/albums/${album.id}`);
  await expectTiles(page, ['a.jpg']);
});

test('the owner is told of a phone that has gone silent', async ({ page, context, ownServer }) => {
  const server = await ownServer();
  const user = await User.signUp(context, server.url);
  const device = await api.createDevice({ name: 'Pocket' }, user.auth);
  expect(await send({ ...device, address: device.url }, photo('a.jpg'))).toBe(201);
  await server.sql('UPDATE devices SET last_upload_at = last_upload_at - 8 * 24 * 3600 * 1000');
  await page.goto(server.url);
  const notice = page.getByText('“Pocket” has backed up nothing since');
  await expect(notice).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Dismiss').click();
  await expect(notice).toBeHidden();
  expect((await api.getMe(user.auth)).silentDevices).toBe(0);
});

test.describe('on a phone', () => {
  test.use({ ...phone, serviceWorkers: 'allow' });

  test('a Nextcloud app gets its password only after its user has let it in', async ({
    page,
    context,
    user,
    serverUrl,
  }) => {
    const begun = await fetch(`${serverUrl}/index.php/login/v2`, {
      method: 'POST',
      headers: { 'User-Agent': 'Pocket 8 (Android)' },
    });
    const flow = (await begun.json()) as { login: string; poll: { token: string; endpoint: string } };
    const poll = () =>
      fetch(flow.poll.endpoint, { method: 'POST', body: new URLSearchParams({ token: flow.poll.token }) });

    await context.clearCookies();
    await page.goto(flow.login);
    await page.getByLabel('Email').fill(user.email);
    await page.getByLabel('Password', { exact: true }).fill(password);
    await button(page, 'Log in').click();
    await expect(page.getByLabel('Name of the phone')).toHaveValue('Pocket 8 (Android)');
    await expectAccessible(page);
    expect((await poll()).status).toBe(404);

    await button(page, 'Let it in').dblclick();
    await expect(page.getByText('The app is let in')).toBeVisible();
    await page.reload();
    await expect(page.getByText('The app is let in')).toBeVisible();
    const granted = (await (await poll()).json()) as { loginName: string; appPassword: string };
    const login = { address: `${serverUrl}/dav/`, username: granted.loginName, password: granted.appPassword };
    expect(await send(login, photo('a.jpg'))).toBe(201);
    expect((await api.listDevices(user.auth)).items).toHaveLength(1);
    await page.goto('/settings');
    await choose(page, 'New password', 'More for Pocket 8 (Android)');
    await button(page, 'New password').click();
    await expect(page.getByAltText('QR code with this phone’s login')).toBeVisible();
  });

  test('the QR code’s page shows the login, and takes it out of the address', async ({ page, serverUrl }) => {
    await page.goto('/phone#password=secret&user=phone-abc');
    await expect(page).toHaveURL(`${serverUrl}/phone`);
    await page.reload();
    expect(await shownLogin(page)).toEqual({ address: `${serverUrl}/dav/`, username: 'phone-abc', password: 'secret' });
  });

  test('files from the share sheet are uploaded after a question', async ({ page, user }) => {
    await page.goto('/');
    await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    await page.reload();
    // The share sheet posts a form as the manifest describes it.
    await page.evaluate(async () => {
      const manifest = (await (await fetch('/manifest.webmanifest')).json()) as {
        share_target: { action: string; method: string; enctype: string; params: { files: { name: string }[] } };
      };
      const { action, method, enctype, params } = manifest.share_target;
      const form = Object.assign(document.createElement('form'), { action, method, enctype, id: 'sheet' });
      form.append(
        Object.assign(document.createElement('input'), { type: 'file', multiple: true, name: params.files[0]?.name }),
      );
      document.body.append(form);
    });
    const twoOfOneName = [photo('사진.jpg'), photo('사진.jpg', { width: 100, padding: 3_000_000 })];
    await page.locator('#sheet input').setInputFiles(twoOfOneName);
    await page.locator('#sheet').evaluate((form: HTMLFormElement) => form.submit());

    await expect(page.getByText('2 files to upload')).toBeVisible();
    expect((await api.listMedia({}, user.auth)).items).toEqual([]);
    await page.getByRole('main').getByRole('button', { name: 'Upload', exact: true }).click();
    await expect(uploadPanel(page)).toContainText('2 added');
    await expectTiles(page, ['사진.jpg', '사진.jpg']);
    await page.goto('/shared');
    await expect(page.getByText('Nothing is waiting')).toBeVisible();
  });
});
