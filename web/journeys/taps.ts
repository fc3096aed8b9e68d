import type { Locator, Page } from '@playwright/test';

/**
 * A double click whose second half lands at the same place only once `between` has seen the first take effect.
 * It is not for Firefox, which counts clicks by the clock whatever it is told.
 */
export async function doubleTap(page: Page, target: Locator, between: () => Promise<unknown>) {
  await target.click();
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}
