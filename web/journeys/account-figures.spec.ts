import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { field, manage, section } from './accountSteps';
import { comeBack } from './people';
import { button, expect, expectAccessible, pick, test, uploadPanel } from './support/test';
import { password, User } from './support/user';

async function join(baseUrl: string, name: string) {
  const email = `${name}@example.com`;
  return new User(email, baseUrl, (await api.signUp({ email, password, name }, { baseUrl })).accessToken);
}

async function share(owner: User, title: string, member: User, role: 'viewer' | 'contributor') {
  const { id } = await api.createAlbum({ title }, owner.auth);
  await api.inviteMember(id, { email: member.email, role }, owner.auth);
  await api.acceptAlbumInvitation(id, member.auth);
  return id;
}

const lines = (page: Page) => page.getByRole('dialog').getByRole('listitem');

test('Settings sends only what was changed, and follows another device', async ({ page, user }) => {
  await page.goto('/settings');
  const profile = section(page, 'Profile');
  await profile.getByLabel('Name').fill('Typed here');
  await api.updateMe({ timeZone: 'Asia/Seoul' }, user.auth);
  const saving = page.waitForRequest((request) => request.method() === 'PATCH');
  await page.keyboard.press('Enter');
  expect((await saving).postDataJSON()).toEqual({ name: 'Typed here' });
  await expect(profile.getByLabel('Time zone')).toHaveValue('Asia/Seoul');
  await api.updateMe({ name: 'Typed there' }, user.auth);
  await expect(profile.getByLabel('Name')).toHaveValue('Typed there');
});

test('Delete account says all that goes, and asks again if that changes', async ({ page, user, serverUrl, watch }) => {
  const heir = await join(serverUrl, `heir${Date.now()}`);
  await page.goto('/settings');
  await expect(section(page, 'Leaving')).toBeVisible();
  await share(user, 'Trip', heir, 'contributor');
  await api.createLink(await share(user, 'Garden', heir, 'viewer'), {}, user.auth);
  await user.seed([{ name: 'one.png' }], await share(heir, 'Theirs', user, 'contributor'));

  await button(page, 'Delete account').click();
  await expect(lines(page)).toHaveText([
    /^1 photo or video \([1-9]/,
    '2 albums.',
    /^1 member loses a shared album/,
    '1 share link stops working.',
    /^“Trip” passes to heir\d+, without your photos/,
    'Its photos and videos leave 1 of other people’s albums.',
  ]);
  await expectAccessible(page);
  await user.seed([{ name: 'two.png' }]);
  await page.getByRole('dialog').getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('nothing was done');
  await expect(lines(page).first()).toContainText('2 photos and videos');
  watch.allowEndOfSession();
  await button(page, 'Delete everything').click();
  await expect(page.getByText('Log in to see your photos.')).toBeVisible();
});

test('Admin’s lists follow the server, and so do its questions', async ({ page, ownServer }) => {
  const { url } = await ownServer();
  const admin = await User.signUp(page.context(), url);
  await page.goto(`${url}/admin`);
  await expect(section(page, 'Accounts').getByRole('listitem')).toHaveCount(1);
  await expect(page.getByText('No invitation is open.')).toBeVisible();
  const leaver = await join(url, 'leaver');
  await api.createInvitation({ note: 'Made elsewhere' }, admin.auth);
  await expect(section(page, 'Invitations')).toContainText('Made elsewhere');

  await manage(page, 'leaver', 'Change quota');
  await expect(field(page, 'Quota in GiB')).toHaveValue('100');
  await api.updateUser((await api.getMe(leaver.auth)).id, { limitBytes: 2 ** 30 }, admin.auth);
  await comeBack(page);
  await expect(field(page, 'Quota in GiB')).toHaveValue('1');
  await button(page, 'Save').click();

  await manage(page, 'leaver', 'Change email');
  await field(page, 'Email').fill('corrected@example.com');
  await page.keyboard.press('Enter');

  await leaver.seed([{ name: 'one.png' }], await share(leaver, 'A private title', admin, 'contributor'));
  await manage(page, 'corrected', 'Delete account');
  await expect(lines(page)).toHaveText([/^1 photo or video \([1-9]/, '1 album.', /^1 shared album passes to a member/]);
  await page.getByLabel('to confirm').fill('leaver@example.com');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('That isn’t this account’s address.');
  await page.getByLabel('to confirm').fill('corrected@example.com');
  await page.keyboard.press('Enter');
  await expect(section(page, 'Accounts').getByRole('listitem')).toHaveCount(1);
});

test('Settings and Admin have no English in Korean', async ({ page, ownServer }) => {
  const server = await ownServer();
  const admin = await User.signUp(page.context(), server.url, '관리인');
  await api.updateMe({ timeZone: 'Asia/Seoul' }, admin.auth);
  await api.logIn({ email: admin.email, password }, admin.auth);
  await page.goto(server.url);
  await pick(page, [{ name: 'page.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('<html></html>') }]);
  await expect(
    uploadPanel(page)
      .getByText(/can’t be (shown|read)/)
      .first(),
  ).toBeVisible();
  await expect.poll(async () => (await api.listFailures(admin.auth)).items).toHaveLength(1);
  await server.sql(`INSERT INTO outbox (lane, topic, user_id, payload, created_at, due_at, attempts, last_error, dead_at)
    VALUES ('playback', 'media.playback_wanted', 'gone', '{}', 1, 9000000000000000, 9, 'open original: input/output error', 1)`);
  await page.evaluate(() => localStorage.setItem('language', 'ko'));

  const names = /\S+@example\.com|\b([KMGT]iB|API|UTC|English|albumen|Chrome|Firefox|Safari|Linux|Mac|Windows|JPEG)\b/g;
  const models =
    /ONNX Runtime|SigLIP 2 base|YuNet|SFace|PP-OCRv6 small|MIT|Apache|600MB|ALBUMEN_\w+|[a-z.]+\.(org|co|cn)/g;
  const pages = { '/settings': '로그인한 기기', '/admin': admin.email, '/admin?tab=server': '9회 시도' };
  for (const [path, last] of Object.entries(pages)) {
    await page.goto(server.url + path);
    await expect(page.getByRole('main')).toContainText(last);
    // Browsers have Korean names for only some of the cities that stand for time zones. The others follow their region's.
    if (path === '/settings')
      await expect(page.getByRole('option', { name: /^[가-힣 ]+ \(Anchorage\)$/ })).toBeAttached();
    await page.locator('option:not(:checked)').evaluateAll((options) => options.forEach((option) => option.remove()));
    if (path.includes('server')) await expect(page.getByRole('button', { name: '다운로드하고 켜기' })).toBeVisible();
    const words = await page.getByRole('main').innerText();
    expect(
      words
        .replaceAll(names, '')
        .replaceAll(models, '')
        .match(/[a-z]{2,}/gi),
      path,
    ).toBeNull();
  }
  await page.getByText('서버에 남은 기록').last().click();
  await expect(page.getByText('input/output error')).toBeVisible();
  await expectAccessible(page);
});
