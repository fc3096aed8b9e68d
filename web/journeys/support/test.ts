// Every journey fails on a console error, an uncaught exception or a request to a third party.
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Browser, type BrowserContext, type Page } from '@playwright/test';
import { homeHost } from './browser';
import type { TestFile } from './files';
import { adaptToFirefox } from './firefox';
import { startServer, type Server } from './server';
import { User } from './user';
import { WebKit } from './webkit';

export { expect };

export class Watch {
  readonly #complaints: string[] = [];
  readonly #allowed: RegExp[] = [];

  /** Browsers log each failed request, so a journey that provokes one says so here. */
  allow(...patterns: RegExp[]) {
    this.#allowed.push(...patterns);
  }

  /** The app's regular requests may be under way when a journey ends its session, and are then refused. */
  allowEndOfSession() {
    this.allow(/401 .*\/api\/v1\/(me(\/heartbeat)?|changes|news\/unread|auth\/refresh)$/);
  }

  /** The test's own context is watched already; call it for any other. */
  over(context: BrowserContext) {
    context.on('console', (message) => {
      if (message.type() === 'error') this.#complaints.push(`${message.text()} at ${message.location().url}`);
    });
    context.on('weberror', (error) => this.#complaints.push(error.error().stack || String(error.error())));
    context.on('request', (request) => {
      const { hostname } = new URL(request.url());
      const ours = ['', '127.0.0.1', 'localhost', homeHost, URL.parse(process.env.ALBUMEN_TEST_URL ?? '')?.hostname];
      if (!ours.includes(hostname)) this.#complaints.push(`a request to ${request.url()}`);
    });
  }

  get complaints(): string[] {
    return this.#complaints.filter((text) => !this.#allowed.some((pattern) => pattern.test(text)));
  }
}

interface Fixtures {
  watch: Watch;
  /** A new account, to which the page is signed in. */
  user: User;
  /** Starts a server of this test's own, for other settings or for one that nobody has signed up to. */
  ownServer: (settings?: Record<string, string>) => Promise<Server>;
}

export const test = base.extend<Fixtures, { serverUrl: string }>({
  serverUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = process.env.ALBUMEN_TEST_URL ? undefined : await startServer();
      const url = server?.url ?? process.env.ALBUMEN_TEST_URL ?? '';
      // The first account is the admin, which no journey should be by chance.
      const body = JSON.stringify({ email: 'admin@example.com', password: crypto.randomUUID() });
      await fetch(`${url}/api/v1/auth/signup`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body,
      });
      await use(url);
      await server?.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ serverUrl }, use) => use(serverUrl),
  browser: async ({ playwright, browserName }, use) => {
    const browser = browserName === 'webkit' ? new WebKit() : await playwright[browserName].launch();
    if (browserName === 'firefox') adaptToFirefox(browser as Browser);
    await use(browser as Browser);
    await browser.close();
  },
  context: async ({ browser, baseURL, viewport, locale, timezoneId, colorScheme, reducedMotion }, use) => {
    if (browser instanceof WebKit)
      browser.defaults = { baseURL, viewport, locale, timezoneId, colorScheme, reducedMotion };
    const context = await browser.newContext();
    await use(context);
    await context.close();
  },
  watch: [
    async ({ context, browserName }, use) => {
      const watch = new Watch();
      // Unlike Safari, WebKitGTK is built without web app manifests.
      if (browserName === 'webkit') watch.allow(/Unrecognized Content-Security-Policy directive 'manifest-src'/);
      // The style `body {}`, which Playwright adds to a page to take its screenshot.
      if (browserName === 'firefox') watch.allow(/blocked an inline style .*'sha256-YjaKGiklmzC6wj/);
      watch.over(context);
      await use(watch);
      expect(watch.complaints).toEqual([]);
    },
    { auto: true },
  ],
  user: async ({ context, serverUrl }, use) => use(await User.signUp(context, serverUrl)),
  ownServer: async ({ context }, use) => {
    const started: Server[] = [];
    await use(async (settings) => started[started.push(await startServer(settings)) - 1] as Server);
    for (const page of context.pages()) await page.goto('about:blank');
    for (const server of started) await server.stop();
  },
});

/** Fails on a page that scrolls sideways, and on axe's serious and critical findings. */
export async function expectAccessible(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  // The markup is the same everywhere. WebKit's inspector takes no script as large as axe, and Firefox can crash on it.
  if (test.info().project.name !== 'chromium') return;
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}

export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const tiles = (page: Page) => page.locator('.tile a');
export const tile = (page: Page, name: string) => page.getByRole('link', { name: `${name}, ` });
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last();
export const uploadPanel = (page: Page) => page.getByRole('region', { name: 'Uploads' });

/** The file names of the tiles that are drawn, in order. */
export const tileNames = (page: Page) =>
  tiles(page).evaluateAll((links) => links.map((link) => link.ariaLabel?.split(', ')[0]));

export const expectTiles = (page: Page, names: string[]) => expect.poll(() => tileNames(page)).toEqual(names);

export async function select(page: Page, ...names: string[]) {
  for (const name of names) await page.getByRole('checkbox', { name: `Select ${name}` }).click();
}

/** Chooses from the topmost menu that has this label. */
export async function choose(page: Page, item: string, menu = 'More') {
  const selection = page.getByRole('region', { name: 'Selection' });
  const layer = page.getByRole('dialog').or(selection).or(page.getByRole('main')).last();
  await layer.getByRole('button', { name: menu, exact: true }).first().click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Uploads through the system's dialog: files, or the path of a folder. */
export async function pick(page: Page, files: TestFile[] | string) {
  const chooser = page.waitForEvent('filechooser');
  await choose(page, typeof files === 'string' ? 'Choose a folder' : 'Choose files', 'Upload');
  await (await chooser).setFiles(files);
}

/** Drops files and folders from the disk on the page, as the system's file manager would. */
export async function drop(page: Page, paths: string[]) {
  const devtools = await page.context().newCDPSession(page);
  const drag = { x: 100, y: 500, data: { items: [], files: paths, dragOperationsMask: 1 } };
  await devtools.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
  await devtools.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
  await expect(page.getByText('Drop to upload')).toBeVisible();
  await devtools.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
}
