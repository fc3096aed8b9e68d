// What the viewer's journeys share.
import type { Page, Route } from '@playwright/test';
import { photo } from './support/files';
import type { Watch } from './support/test';

/** Photos of one a day, newest first: day3.png, day2.png and day1.png. */
export const days = (count = 3) =>
  Array.from({ length: count }, (_, at) => ({
    file: photo(`day${count - at}.png`, { width: 900, height: 600 }),
    takenLocal: `2024-05-0${count - at}T10:00:00`,
  }));

export const viewer = (page: Page, name: string) => page.getByRole('dialog', { name });
export const info = (page: Page) => page.getByRole('complementary', { name: 'Info' });

/** Any stored file, on either profile. */
export const storeUrl = /[?&](s|X-Amz-Signature)=/;

/** Fails some requests until the function that it returns is called. The browser still believes that it is online. */
export async function cut(page: Page, watch: Watch, urls: RegExp) {
  watch.allow(/Failed to load resource|Cross-Origin Request Blocked|due to access control checks/);
  const fail = (route: Route) => route.abort('connectionreset');
  await page.route(urls, fail);
  return () => page.unroute(urls, fail);
}
