// What the journeys about uploads share.
import type { Page, Route, TestInfo } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { listMedia } from '../src/api/generated';
import type { TestFile } from './support/files';
import { choose } from './support/test';
import type { User } from './support/user';

/** Puts the network between the page and the store in the test's hands. `meddle` answers whether it took the request. */
export async function onPuts(page: Page, meddle: (route: Route, count: number) => unknown) {
  const urls: string[] = [];
  await page.route(/[?&](s|X-Amz-Signature)=/, async (route) => {
    if (route.request().method() !== 'PUT' || !(await meddle(route, urls.push(route.request().url()))))
      await route.continue();
  });
  return urls;
}

/** Holds back the page's POSTs to an address until they are let through. */
export async function holdPosts(page: Page, address: RegExp) {
  const gate = { count: 0, open: () => {} };
  const opened = new Promise<void>((resolve) => (gate.open = resolve));
  await page.route(address, async (route) => {
    if (route.request().method() === 'POST') {
      gate.count++;
      await opened;
    }
    await route.continue();
  });
  return gate;
}

/** Writes files into a folder, where they keep their dates as a user's do. */
export function onDisk(info: TestInfo, files: TestFile[]) {
  const folder = info.outputPath('card');
  mkdirSync(folder, { recursive: true });
  for (const { name, buffer } of files) writeFileSync(`${folder}/${name}`, buffer);
  return { folder, paths: files.map(({ name }) => `${folder}/${name}`) };
}

/** Answers the system's dialog that `open` brings up. */
export async function answerPicker(page: Page, open: () => Promise<void>, files: TestFile[] | string[]) {
  const chooser = page.waitForEvent('filechooser');
  await open();
  await (await chooser).setFiles(files);
}

export const pickPaths = (page: Page, paths: string[]) =>
  answerPicker(page, () => choose(page, 'Choose files', 'Upload'), paths);

export const namesIn = async (user: User, albumId?: string) =>
  (await listMedia({ albumId, limit: 500 }, user.auth)).items.map(({ name }) => name).sort();
