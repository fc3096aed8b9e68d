import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { listMedia, lookUpMedia } from '../src/api/generated';
import { photo } from './support/files';
import { button, drop, expect, expectAccessible, phone, pick, test, tile, tiles, uploadPanel } from './support/test';
import { info } from './viewing';

const xmp = (attributes: string) =>
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/"
   xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/" ${attributes}/></rdf:RDF>`;

const filed = xmp(`xmp:Rating="3" xmp:Label="Red" dc:title="The tower" dc:description="From the river"
  dc:subject="Paris" lr:hierarchicalSubject="Places|France|Paris"`);

test('a dropped folder’s sidecars go with their photos', async ({ page, user, watch }, testInfo) => {
  void user;
  watch.allow(/422/);
  const files = {
    'one/a.png': photo('first').buffer,
    'one/A.XMP': filed,
    'two/a.png': photo('second').buffer,
    'two/b.png': photo('third').buffer,
    'two/b.png.xmp': filed.slice(0, -30),
    'two/alone.xmp': filed,
  };
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(testInfo.outputPath('trip', name)), { recursive: true });
    writeFileSync(testInfo.outputPath('trip', name), bytes);
  }
  await page.goto('/');
  await expect(page.getByText('Your photos will live here')).toBeVisible();
  await drop(page, [testInfo.outputPath('trip')]);
  await expect(uploadPanel(page)).toContainText('2 added · 1 left out · 1 without its sidecar');
  await expect(uploadPanel(page).getByRole('listitem').filter({ hasText: 'b.png' })).toContainText('not a valid XMP');

  await expect(async () => {
    await page.goto('/search?q=france');
    await expect(tiles(page)).toHaveCount(1, { timeout: 2000 });
  }).toPass();
});

test.describe('on a phone', () => {
  test.use(phone);

  test('Info shows the marks of a sidecar, and the file that a retagged one replaced', async ({ page, user }) => {
    const first = photo('a.png');
    await user.seed([{ file: first }]);
    // The same picture with one more chunk of text.
    const headerEnd = 33;
    const text = Buffer.from('\0\0\0\x05tEXta\0bcd\0\0\0\0', 'latin1');
    text.writeUInt32BE(crc32(text.subarray(4, -4)), text.length - 4);
    const buffer = Buffer.concat([first.buffer.subarray(0, headerEnd), text, first.buffer.subarray(headerEnd)]);
    await page.goto('/');
    await pick(page, [
      { ...first, buffer },
      { name: 'a.xmp', mimeType: 'text/xml', buffer: Buffer.from(filed) },
    ]);
    await expect(uploadPanel(page)).toContainText('Upload finished');
    await button(page, 'Close').click();
    const titles = async () => {
      const ids = (await listMedia({}, user.auth)).items.map(({ id }) => id);
      return (await lookUpMedia({ ids }, user.auth)).items.map(({ title }) => title);
    };
    await expect.poll(titles).toEqual(['The tower']);
    await page.reload();

    await tile(page, 'a.png').click();
    await button(page, 'Info').click();
    await expect(info(page).getByRole('heading', { name: 'The tower' })).toBeVisible();
    await expect(info(page).getByRole('img', { name: '3 stars' })).toBeVisible();
    await expect(info(page)).toContainText('Places › France › Paris');
    await expect(info(page)).toContainText('One file with older tags');
    await expectAccessible(page);
    await button(page, 'Delete the older files').click();
    await page.getByRole('dialog', { name: 'Delete the older files' }).getByRole('button', { name: 'Delete' }).click();
    await expect(info(page)).not.toContainText('older tags');
  });
});
