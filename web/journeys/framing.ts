// Watching a slideshow on a clock that the journey winds on.
import type { Page } from '@playwright/test';
import { expect } from './support/test';

const urlLifeMs = 15 * 60_000;
const passLifeMs = 7 * 24 * 3600_000;

export class Frame {
  /** How far the page's clock has been wound on. */
  #woundMs = 0;
  /** The picture of the last look-up, until the page asks for it. */
  #unasked?: string;

  private constructor(private readonly page: Page) {}

  /** Call it before the page is opened. */
  static async watch(page: Page): Promise<Frame> {
    await page.clock.install();
    await page.addInitScript(() => {
      const noted = new WeakSet<Element>();
      new MutationObserver(() => {
        const picture = document.querySelector<HTMLImageElement>('.slide[aria-hidden=false] img');
        if (!picture?.alt || noted.has(picture)) return;
        noted.add(picture);
        sessionStorage.setItem('shown', `${sessionStorage.getItem('shown') ?? ''}${picture.alt}\n`);
      }).observe(document, { subtree: true, childList: true, attributeFilter: ['alt'] });
    });
    return new Frame(page);
  }

  /** The names of all slides so far. */
  async shown(): Promise<string[]> {
    return (await this.page.evaluate(() => sessionStorage.getItem('shown') ?? '')).split('\n').slice(0, -1);
  }

  async wind(ms: number) {
    // No real URL expires between its look-up and its use. Some look-ups lead to no picture, so this may give up.
    if (ms > urlLifeMs) {
      const asked = expect.poll(() => this.#unasked, { intervals: [30], timeout: 2000 }).toBeUndefined();
      await asked.catch(() => {});
    }
    this.#woundMs += ms;
    await this.page.clock.fastForward(ms);
  }

  /** Winds on by one photo's time until so many more slides have come, and answers with their names. */
  async next(count: number, ms = 5000): Promise<string[]> {
    const before = (await this.shown()).length;
    for (let slides = before; slides < before + count; slides++) {
      await this.wind(ms);
      await expect.poll(async () => (await this.shown()).length, { intervals: [30] }).toBeGreaterThan(slides);
    }
    return (await this.shown()).slice(before, before + count);
  }

  /** The server's clock can't be wound, so a URL or a pass carries the time at which it was given, and is spoilt once that is too long ago. */
  async expireWithTheClock() {
    const isOver = (givenAt: string | null | undefined, lifeMs: number) => this.#woundMs - Number(givenAt) > lifeMs;
    await this.page.route(/[?&]given=/, (route) => {
      const [url = '', givenAt] = route.request().url().split('&given=');
      if (
        route
          .request()
          .url()
          .endsWith(this.#unasked ?? '')
      )
        this.#unasked = undefined;
      return route.continue({ url: isOver(givenAt, urlLifeMs) ? url.replace('?', '?expired=1&e=1&') : url });
    });
    await this.page.route(/\/api\/v1\/links\//, async (route) => {
      const [pass = '', givenAt] = (route.request().headers().authorization ?? '').split('~');
      const authorization = isOver(givenAt, passLifeMs) ? pass.replace(/ \d+/, ' 1') : pass;
      const headers = { ...route.request().headers(), authorization };
      if (!/\/(unlock|pass|lookup|media)(\?|$)/.test(route.request().url())) return route.continue({ headers });
      const response = await route.fetch({ headers });
      const body = JSON.stringify(await response.json(), (name, value: unknown) => {
        if (name === 'pass') return `${String(value)}~${this.#woundMs}`;
        return name.endsWith('Url') && typeof value === 'string' ? `${value}&given=${this.#woundMs}` : value;
      });
      if (route.request().url().endsWith('/lookup')) this.#unasked = JSON.parse(body).items?.[0]?.previewUrl;
      await route.fulfill({ response, body });
    });
  }
}
