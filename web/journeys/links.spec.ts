import type { Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as api from '../src/api/generated';
import { test } from './people';
import { photo, sha256, type TestFile } from './support/files';
import { button, choose, expect, expectAccessible, expectTiles, phone, tile } from './support/test';
import { User } from './support/user';

const gibibyte = 2 ** 30;

/** A format from which a position can't be removed. */
function avi(name: string, seconds: number): TestFile {
  const source = ['-f', 'lavfi', '-i', `testsrc=size=160x120:rate=10:duration=${seconds}`];
  return {
    name,
    mimeType: 'video/x-msvideo',
    buffer: execFileSync('ffmpeg', ['-v', 'error', ...source, '-f', 'avi', '-']),
  };
}

async function chooseForLink(page: Page, label: string, item: string) {
  await button(page, `Options for ${label}`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

// Firefox doesn't show a test the body of a request.
test(
  'a link’s settings keep what another device changed, and never allow uploads of nothing',
  { tag: '@chromium' },
  async ({ page, user, elsewhere, watch }) => {
    const { id } = await api.createAlbum({ title: 'Jeju' }, user.auth);
    await page.goto(`/albums/${id}`);
    await button(page, 'Share').click();
    await expect(button(page, 'New link')).toBeVisible();
    const link = await api.createLink(id, { label: 'Family', showPositions: true, uploadCapBytes: 50_001 }, user.auth);
    const stored = async () => (await api.listLinks(id, user.auth)).items[0];

    await chooseForLink(page, 'Family', 'Link settings');
    await page.getByRole('textbox', { name: 'Name' }).fill('Cousins');
    await api.updateLink(id, link.id, { showPositions: false, allowDownloads: false, password: 'sesame' }, user.auth);
    await expect(page.getByRole('switch', { name: 'Show locations' })).not.toBeChecked();
    const sent = page.waitForRequest((request) => request.method() === 'PATCH');
    await button(page, 'Save').click();
    expect((await sent).postDataJSON()).toEqual({ label: 'Cousins' });
    await expect
      .poll(stored)
      .toMatchObject({ label: 'Cousins', showPositions: false, hasPassword: true, uploadCapBytes: 50_001 });

    await chooseForLink(page, 'Cousins', 'Link settings');
    await page.getByLabel('At most, in GiB').fill('0');
    await button(page, 'Save').click();
    await expect(page.getByRole('alert')).toContainText('Enter more than 0 GiB');
    await page.getByLabel('At most, in GiB').fill('2');
    await page.getByRole('textbox', { name: 'Password' }).fill('barley ');
    await button(page, 'Save').click();
    await expect.poll(stored).toMatchObject({ uploadCapBytes: 2 * gibibyte, allowDownloads: false });

    const visitor = await elsewhere(phone);
    watch.allow(/40[14].*\/links\//);
    await visitor.goto(`/s/${link.token}`);
    await visitor.getByLabel('Password', { exact: true }).fill(' barley');
    await button(visitor, 'Open the album').click();
    await expect(visitor.getByText('Nothing is here yet')).toBeVisible();

    await api.revokeLink(id, link.id, user.auth);
    await expect(button(page, 'Options for Cousins')).toBeHidden();
  },
);

test('revoking a link says what ends and what stays', async ({ page, user }) => {
  const { id } = await api.createAlbum({ title: 'Wedding' }, user.auth);
  const { token } = await api.createLink(id, { label: 'Guests', uploadCapBytes: gibibyte }, user.auth);
  await page.goto(`/albums/${id}`);
  await button(page, 'Share').click();
  await button(page, 'Options for Guests').click();

  await api.createLink(id, { label: 'Parents' }, user.auth);
  const files = [{ name: 'dance.mov', size: 1000, sha256: sha256('dance') }];
  await api.reserveGuestUploads(token, { files }, {}, { baseUrl: user.auth.baseUrl });
  await page.getByRole('menuitem', { name: 'Revoke' }).click();
  const question = page.getByRole('dialog', { name: 'Revoke “Guests”?' });
  await expect(question).toContainText('The uploads that guests have under way are cancelled.');
  await expect(question).toContainText('1 other link');
  await button(page, 'Revoke').click();
  await expect(button(page, 'Options for Guests')).toBeHidden();
  await expect(button(page, 'Options for Parents')).toBeVisible();
});

test('a visitor hears what will come before it comes', async ({ context, ownServer, elsewhere }) => {
  const server = await ownServer();
  const user = await User.signUp(context, server.url);
  const { id } = await api.createAlbum({ title: 'Tapes' }, user.auth);
  const plain = photo('20240603_120000.png');
  const old = avi('20240602_120000.avi', 1);
  const slow = avi('20240601_120000.avi', 2);
  const ids = await user.seed([{ file: plain }, { file: old }, { file: slow }], id);
  const playable = async () => (await api.lookUpMedia({ ids }, user.auth)).items.filter((item) => item.playbackUrl);
  await expect.poll(playable).toHaveLength(2);
  await server.sql(`UPDATE media SET playback = 'pending' WHERE id = '${ids[2]}'`);
  const { token } = await api.createLink(id, {}, user.auth);

  const visitor = await elsewhere();
  const saved: string[] = [];
  visitor.on('download', (download) => saved.push(download.suggestedFilename()));
  await visitor.goto(`${server.url}/s/${token}`);
  await expectTiles(visitor, [plain.name, old.name, slow.name]);
  await button(visitor, 'Download all').click();
  const question = visitor.getByRole('dialog', { name: 'Download without some originals?' });
  await expect(question.getByRole('listitem')).toHaveCount(2);
  await expect(question).toContainText(`As an MP4 that may be of lower quality: ${old.name}`);
  await expect(question).toContainText(`Not ready yet, so try again later: ${slow.name}`);
  await expectAccessible(visitor);
  const zip = visitor.waitForEvent('download');
  await button(visitor, 'Download').click();
  expect(readFileSync(await (await zip).path()).includes(`${old.name} -> 20240602_120000.mp4`)).toBe(true);

  const downloadInViewer = async (file: TestFile) => {
    await visitor.goto(`${server.url}/s/${token}`);
    await tile(visitor, file.name).click();
    await button(visitor, 'Download').click();
  };
  await downloadInViewer(slow);
  await expect(visitor.getByText('This file is still being prepared').last()).toBeVisible();
  await downloadInViewer(old);
  await visitor.getByRole('dialog', { name: 'Download a copy?' }).getByRole('button', { name: 'Download' }).click();
  await expect.poll(() => saved).toHaveLength(2);
  await downloadInViewer(plain);
  await expect.poll(() => saved).toEqual(['Tapes.zip', '20240602_120000.mp4', plain.name]);
});

test('a download that the server has no room for is refused on the page', async ({ page, user, watch }) => {
  const { id } = await api.createAlbum({ title: 'Large' }, user.auth);
  await user.seed([{ file: photo('large.png', { padding: 15 << 20 }) }], id);
  const { url } = await api.createDownload({ albumId: id }, user.auth);
  const paused = await Promise.all(Array.from({ length: 8 }, () => fetch(new URL(url, user.auth.baseUrl))));

  watch.allow(/429.*\/downloads/);
  await page.goto(`/albums/${id}`);
  await choose(page, 'Download');
  await expect(page.getByText('Too many downloads are under way or paused')).toBeVisible();
  for (const download of paused) await download.body?.cancel();
});

// WebKit's window has no tab to close, and in Firefox the room is sometimes freed only when it expires.
test(
  'a slow guest keeps their room, and one who closes the page leaves it to the next',
  { tag: '@chromium' },
  async ({ user, elsewhere }) => {
    const { id } = await api.createAlbum({ title: 'Wedding' }, user.auth);
    const first = photo('first.png', { padding: 40_000 });
    const second = photo('second.png', { padding: 40_000 });
    const { token } = await api.createLink(id, { uploadCapBytes: 50_000 }, user.auth);
    const underWay = async () => (await api.listLinks(id, user.auth)).items[0]?.uploadsUnderWay;
    const upload = async (guest: Page, file: TestFile) => {
      await guest.goto(`/s/${token}`);
      const chooser = guest.waitForEvent('filechooser');
      await button(guest, 'Add photos').click();
      await (await chooser).setFiles(file);
    };

    const leaving = await elsewhere(phone);
    await leaving.clock.install();
    // A line on which the bytes keep trickling, and never all arrive.
    await leaving.addInitScript(() => {
      XMLHttpRequest.prototype.send = function () {
        setInterval(() => this.upload.dispatchEvent(new ProgressEvent('progress', { loaded: 1 })), 30_000);
        document.body.dataset.sending = 'yes';
      };
    });
    await upload(leaving, first);
    await expect.poll(underWay).toBe(1);
    await expect(leaving.locator('body')).toHaveAttribute('data-sending');
    const renewal = leaving.waitForResponse(/\/uploads\/[0-9a-v]{26}$/);
    for (let step = 0; step < 10; step++) await leaving.clock.fastForward(30_000);
    expect((await renewal).ok()).toBe(true);
    await leaving.close();
    await expect.poll(underWay).toBe(0);

    const next = await elsewhere(phone);
    await upload(next, second);
    await expectTiles(next, [second.name]);
  },
);
