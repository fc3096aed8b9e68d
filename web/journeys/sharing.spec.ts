import { readFileSync } from 'node:fs';
import * as api from '../src/api/generated';
import { comeBack, test } from './people';
import { photo, video } from './support/files';
import { button, expect, expectAccessible, expectTiles, phone, pick, tile, uploadPanel } from './support/test';
import { User } from './support/user';

test('a visitor opens a link with its password, until it is revoked', async ({ page, user, elsewhere, watch }) => {
  const { id } = await api.createAlbum({ title: 'Jeju' }, user.auth);
  const inner = await api.createAlbum({ title: 'Private', parentId: id }, user.auth);
  const beach = photo('20240602_120000.png');
  const film = video('20240601_120000.mp4', 6);
  const ids = await user.seed(
    [{ file: beach, lat: 33.4996, lon: 126.5312, caption: 'At the beach' }, { file: film }],
    id,
  );
  await user.seed([{ name: 'private.png' }], inner.id);

  await page.goto(`/albums/${id}`);
  await button(page, 'Share').click();
  await expect(page.getByRole('switch', { name: 'Include the albums inside' })).not.toBeChecked();
  await button(page, 'New link').click();
  await page.getByRole('switch', { name: 'Ask for a password' }).check();
  await page.getByRole('textbox', { name: 'Password' }).fill('sesame');
  await page.getByRole('switch', { name: 'Expires' }).check();
  await expectAccessible(page);
  await button(page, 'Create link').click();
  await expect(page.getByText(/^Without the albums inside · Until .* · Password · Locations hidden$/)).toBeVisible();
  const address = await page.getByRole('textbox', { name: 'Link' }).inputValue();

  const visitor = await elsewhere({ colorScheme: 'dark' });
  watch.allow(/40[14].*\/links\//);
  await visitor.clock.install();
  await visitor.goto(address);
  await visitor.getByLabel('Password').fill('barley');
  await button(visitor, 'Open the album').click();
  await expect(visitor.getByRole('alert')).toHaveText('That isn’t the password.');
  await visitor.getByLabel('Password').fill('sesame');
  await button(visitor, 'Open the album').click();
  await expectTiles(visitor, [beach.name, film.name]);
  await expect(button(visitor, 'Add photos')).toBeHidden();
  await expectAccessible(visitor);
  const zip = visitor.waitForEvent('download');
  await button(visitor, 'Download all').click();
  expect((await zip).suggestedFilename()).toBe('Jeju.zip');
  expect(readFileSync(await (await zip).path()).includes(film.name)).toBe(true);

  await tile(visitor, beach.name).click();
  await expect(visitor.getByRole('img', { name: 'At the beach' })).toHaveJSProperty('naturalWidth', 120);
  await visitor.keyboard.press('i');
  await expect(visitor.getByRole('complementary')).toContainText(beach.name);
  await expect(visitor.getByRole('complementary')).not.toContainText(/Jeju|33\.49/);
  await visitor.keyboard.press('ArrowRight');
  await expect(visitor.locator('video')).toHaveJSProperty('videoWidth', 160);

  // Before its URLs can expire, an open page asks for new ones. A video whose URL fails goes on where it was.
  await visitor.route(/\/media\/lookup$/, async (route) => {
    const answer = await route.fetch({ postData: { ids } }); // Firefox doesn't show a route the request's body
    const { items } = (await answer.json()) as { items: api.Medium[] };
    const renewed = items.map((item) => ({
      ...item,
      name: 'renewed',
      originalUrl: `${item.originalUrl}#renewed`,
      playbackUrl: `${item.playbackUrl}#renewed`,
    }));
    await route.fulfill({ json: { items: renewed } });
  });
  await visitor.clock.fastForward('05:00');
  await expect(visitor.getByRole('complementary')).toContainText('renewed');
  const resumedAt = await visitor.locator('video').evaluate(async (player: HTMLVideoElement) => {
    player.currentTime = 4;
    // The next try gets an element of its own.
    const reloaded = new Promise<Event>((resolve) => document.addEventListener('loadedmetadata', resolve, true));
    player.dispatchEvent(new Event('error'));
    const next = (await reloaded).target as HTMLVideoElement;
    await new Promise((resolve) => next.addEventListener('loadeddata', resolve));
    return next.currentTime;
  });
  expect(resumedAt).toBeGreaterThanOrEqual(4);
  await expect(visitor.locator('video')).toHaveAttribute('src', /#renewed$/);
  await visitor.unrouteAll({ behavior: 'wait' });

  await page.getByRole('button', { name: 'Options for Link' }).click();
  await page.getByRole('menuitem', { name: 'Revoke' }).click();
  await button(page, 'Revoke').click();
  await expect(page.getByRole('textbox', { name: 'Link' })).toBeHidden();
  await comeBack(visitor);
  await expect(visitor.getByRole('heading', { name: 'This link doesn’t work' })).toBeVisible();
});

test('a guest uploads from a phone, up to the cap', async ({ page, user, elsewhere }) => {
  const { id } = await api.createAlbum({ title: 'Wedding' }, user.auth);
  const { token } = await api.createLink(id, { uploadCapBytes: 50_000 }, user.auth);
  await page.goto(`/albums/${id}`);
  await expect(page.getByText('0 items · 1 link')).toBeVisible();

  const guest = await elsewhere(phone);
  await guest.goto(`/s/${token}`);
  await expect(guest.getByText('Nothing is here yet')).toBeVisible();
  const small = photo('cake.png');
  const large = photo('dance.png', { padding: 60_000 });
  const chooser = guest.waitForEvent('filechooser');
  await button(guest, 'Add photos').click();
  await (await chooser).setFiles([small, large]);
  await expect(uploadPanel(guest)).toContainText('1 added · 1 not uploaded');
  await expect(uploadPanel(guest)).toContainText('This album has no room left');
  await expect(tile(guest, small.name).locator('img')).toHaveJSProperty('naturalWidth', 120);
  await expectAccessible(guest);

  await comeBack(page);
  await expectTiles(page, [small.name]);
  expect((await api.getMe(user.auth)).storage).toMatchObject({ usedBytes: small.buffer.length, reservedBytes: 0 });

  await button(guest, '한국어').click();
  await expect(guest.getByText('더 올릴 수 있음')).toBeVisible();
});

test('two people fill one album, hand it over and part', async ({ page, user, elsewhere, watch, serverUrl }) => {
  const { id } = await api.createAlbum({ title: 'Summer' }, user.auth);
  const ours = photo('20240602_120000.png');
  const theirs = photo('20240601_120000.png');
  await user.seed([{ file: ours }], id);
  const other = await elsewhere(phone);
  const friend = await User.signUp(other.context(), serverUrl, 'Friend');
  await other.goto('/');

  await page.goto(`/albums/${id}`);
  await button(page, 'Share').click();
  await page.getByLabel('Email address').fill(friend.email);
  await button(page, 'Invite').click();
  const row = page.getByRole('listitem').filter({ hasText: 'Friend' });
  await expect(row).toContainText('Invited');

  await comeBack(other);
  await other.getByRole('link', { name: 'Albums 1' }).click();
  await expect(other.getByRole('list', { name: 'Invitations' })).toContainText('Summer');
  await expectAccessible(other);
  await button(other, 'Accept').click();
  await expect(other.getByText('1 item · Shared by Tester')).toBeVisible();
  await pick(other, [theirs]);
  await expectTiles(other, [ours.name, theirs.name]);
  expect((await api.getMe(friend.auth)).storage.usedBytes).toBe(theirs.buffer.length);

  await comeBack(page);
  await expect(row).toContainText('Active now');
  await expectTiles(page, [ours.name, theirs.name]);
  await expectAccessible(page);

  await row.getByRole('button', { name: 'Options for Friend' }).click();
  await page.getByRole('menuitem', { name: 'Make the owner' }).click();
  watch.allow(/40[34].*\/api\/v1\/(albums|media)/); // what was being read as the album changed hands
  await button(page, 'Make the owner').click();
  await expect(page.getByRole('dialog', { name: 'People in “Summer”' })).toBeVisible();
  await expect(row).toContainText('Owner');

  await button(page, 'Leave the album').click();
  await page.getByRole('dialog', { name: 'Leave “Summer”?' }).getByRole('button', { name: 'Leave the album' }).click();
  await expect(page).toHaveURL('/albums');
  await expect(page.getByRole('link', { name: 'Summer' })).toBeHidden();
  await comeBack(other);
  await expectTiles(other, [theirs.name]);

  // Someone who is removed loses the page that they have open.
  await api.inviteMember(id, { email: user.email, role: 'contributor' }, friend.auth);
  await api.acceptAlbumInvitation(id, user.auth);
  await page.goto(`/albums/${id}`);
  await expectTiles(page, [theirs.name]);
  await button(other, 'Share').click();
  await other.getByRole('button', { name: 'Options for Tester' }).click();
  await other.getByRole('menuitem', { name: 'Remove' }).click();
  await button(other, 'Remove').click();
  await expect(other.getByRole('button', { name: 'Options for Tester' })).toBeHidden();
  await comeBack(page);
  await expectTiles(page, []);
});
