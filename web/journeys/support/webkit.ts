// The system's WebKit, as a browser that journeys can use unchanged.
//
// Playwright attaches to a stock WebKit's inspector, which gives locators, assertions, the console and the network.
// It gives no window, real input, file dialog or download. So each context is a window of webkit.py on a screen of
// its own, and this file joins the two.
import {
  expect,
  webkit,
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from '@playwright/test';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { TestFile } from './files';
import { startHelper } from './helper';
import { freePort, temporaryFolder } from './server';

export class WebKit implements Pick<Browser, 'newContext' | 'contexts' | 'close'> {
  /** The options of the test that is running. */
  defaults: BrowserContextOptions = {};
  readonly #contexts = new Set<BrowserContext>();

  contexts() {
    return [...this.#contexts];
  }

  /** A context has one page, which `newPage` returns. */
  async newContext(own: BrowserContextOptions = {}): Promise<BrowserContext> {
    const options = { ...this.defaults, ...own };
    const window = await openWindow(options);
    const browser = await attach(window.inspector);
    const context = browser.contexts()[0] as BrowserContext;
    const page = context.pages()[0] as Page;
    await page.emulateMedia({ colorScheme: options.colorScheme, reducedMotion: options.reducedMotion });
    await useRealInput(page, window);
    passOnDialogs(page, window);
    resolveAgainst(page, options.baseURL);

    context.newPage = async () => page;
    context.close = async () => {
      if (!this.#contexts.delete(context)) return;
      await browser.close();
      await window.close();
    };
    this.#contexts.add(context);
    return context;
  }

  async close() {
    for (const context of this.contexts()) await context.close();
  }
}

type Window = Awaited<ReturnType<typeof openWindow>>;

async function openWindow({ viewport, locale = 'en', timezoneId }: BrowserContextOptions) {
  const folder = temporaryFolder();
  const inspector = `127.0.0.1:${await freePort()}`;
  const { width, height } = viewport ?? { width: 1280, height: 720 };
  const screen = ['--auto-servernum', `--server-args=-screen 0 ${width}x${height}x24 -nolisten tcp`];
  // The system's Python is the one that has the system's bindings.
  const program = ['/usr/bin/python3', join(import.meta.dirname, 'webkit.py'), `${width}`, `${height}`, locale, folder];
  const helper = startHelper('xvfb-run', [...screen, ...program], {
    env: {
      ...process.env,
      WEBKIT_INSPECTOR_HTTP_SERVER: inspector,
      TZ: timezoneId,
      // Nothing of the developer's desktop.
      GDK_BACKEND: 'x11',
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      GSETTINGS_BACKEND: 'memory',
      NO_AT_BRIDGE: '1',
    },
  });
  await helper.read();

  const events = new EventEmitter();
  async function listen() {
    for (;;) {
      const event = JSON.parse(await helper.read());
      events.emit(event.type, event);
    }
  }
  const ended = listen();
  ended.catch(() => {}); // only a command that is waiting needs to know
  return {
    inspector,
    folder,
    events,
    async send(command: object) {
      const id = crypto.randomUUID();
      helper.write(JSON.stringify({ ...command, id }));
      await Promise.race([once(events, id), ended]);
    },
    async close() {
      await helper.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Playwright asks for a list of tabs as JSON, and the inspector has it as a web page. */
async function attach(inspector: string): Promise<Browser> {
  let socket: string | undefined;
  await expect(async () => {
    socket = (await (await fetch(`http://${inspector}`)).text()).match(/\/socket\/\d+\/\d+\/WebPage/)?.[0];
    expect(socket).toBeDefined();
  }).toPass({ timeout: 60_000, intervals: [50] });

  const tabs = JSON.stringify([{ webSocketDebuggerUrl: `ws://${inspector}${socket}` }]);
  const list = createServer((_, response) => response.end(tabs)).listen(0, '127.0.0.1');
  await once(list, 'listening');
  try {
    return await webkit.connectOverCDP(`http://127.0.0.1:${(list.address() as AddressInfo).port}`);
  } finally {
    list.close();
  }
}

/** Playwright would make up DOM events, which move no focus, close no dialog and count as no gesture. */
async function useRealInput(page: Page, window: Window) {
  // In one go: step by step, it takes longer than a page waits for a second click.
  page.mouse.dblclick = async (x, y) => {
    await page.mouse.move(x, y);
    const presses = [1, 2].flatMap((clickCount) => ['mousedown', 'mouseup'].map((type) => ({ type, clickCount })));
    await Promise.all(presses.map((press) => window.send({ ...press, x, y, button: 0 })));
  };
  await page.exposeFunction('sendToWindow', window.send);
  await page.addInitScript(() => {
    type Input = { type: string; button: number; clickCount: number };
    const scope = globalThis as unknown as { __pwWebViewInput: object; sendToWindow(input: Input): Promise<void> };
    // The window's answer never comes if the input has led to another page, so the event itself counts as one.
    const send = (type: string) => (input: Input) =>
      new Promise((resolve, reject) => {
        addEventListener(type, resolve, { capture: true, once: true });
        scope.sendToWindow({ ...input, type }).then(resolve, reject);
      });
    Object.assign(scope.__pwWebViewInput, {
      keydown: send('keydown'),
      keyup: send('keyup'),
      mouseMove: send('mousemove'),
      // WebKit makes the clicks itself. The button is let go at the last event of Playwright's row, as the page may then be left.
      mouseEvent(input: Input) {
        const last = ['mouseup', input.button ? 'auxclick' : 'click', 'dblclick'][input.clickCount] ?? 'click';
        if (input.type === last) return send('mouseup')(input);
        if (input.type === 'mousedown') return send('mousedown')(input);
      },
      insertText: (text: string) => document.execCommand('insertText', false, text),
    });
  });
}

function passOnDialogs(page: Page, { events, folder, send }: Window) {
  const emit = (name: string, event: object) => (page as unknown as EventEmitter).emit(name, event);
  function onDisk(file: TestFile | string) {
    if (typeof file === 'string') return file;
    const path = join(mkdtempSync(join(folder, 'picked-')), file.name);
    writeFileSync(path, file.buffer);
    return path;
  }
  const setFiles = (files: TestFile[] | string) => send({ type: 'files', paths: [files].flat().map(onDisk) });
  events.on('filechooser', () => emit('filechooser', { setFiles }));
  events.on('download', ({ name, path }) =>
    emit('download', { suggestedFilename: () => name, path: async () => path }),
  );
}

/** A context that Playwright didn't create has no `baseURL`. */
function resolveAgainst(page: Page, baseURL?: string) {
  const { goto } = page;
  const fetch = page.request.fetch.bind(page.request);
  page.goto = (url, options) => goto.call(page, new URL(url, baseURL).href, options);
  page.request.fetch = (url, options) => fetch(new URL(String(url), baseURL).href, options);
  Object.assign((page.context() as unknown as { _options: object })._options, { baseURL }); // for toHaveURL
}
