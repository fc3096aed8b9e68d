import type { BrowserContextOptions, Page } from '@playwright/test';
import { test as base } from './support/test';

/** For journeys of several people, whose browsers it closes. */
export const test = base.extend<{ elsewhere: (options?: BrowserContextOptions) => Promise<Page> }>({
  elsewhere: async ({ browser, watch }, use) => {
    const pages: Page[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      watch.over(context);
      const page = await context.newPage();
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.context().close();
  },
});

/** Coming back to a tab makes the app connect to its feed anew, and read everything again. */
export const comeBack = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
