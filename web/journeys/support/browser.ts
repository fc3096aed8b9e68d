import type { PlaywrightTestConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A name for this machine that browsers don't trust as they do localhost, like any on a home network. */
export const homeHost = 'albumen.test';

function findProgram(names: string[], applications: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...applications.map((path) => `/Applications/${path}`)].find((path) => existsSync(path));
}

const executablePath =
  process.env.ALBUMEN_TEST_BROWSER ??
  findProgram(
    ['chromium', 'chromium-browser', 'google-chrome'],
    ['Chromium.app/Contents/MacOS/Chromium', 'Google Chrome.app/Contents/MacOS/Google Chrome'],
  );

export const browserOptions = {
  viewport: { width: 1280, height: 800 },
  locale: 'en-GB',
  timezoneId: 'UTC',
  // A service worker would hide requests from the tests that watch them.
  serviceWorkers: 'block',
  launchOptions: {
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-sync', `--host-resolver-rules=MAP ${homeHost} 127.0.0.1`],
  },
} satisfies PlaywrightTestConfig['use'];

/** Chromium without its windows and menus, where the system has that. Journeys take 40% less processor time in it. */
export const headlessShellOptions = {
  launchOptions: {
    ...browserOptions.launchOptions,
    executablePath: process.env.ALBUMEN_TEST_BROWSER ?? findProgram(['chromium-headless-shell'], []) ?? executablePath,
  },
} satisfies PlaywrightTestConfig['use'];

/** The system's Firefox, over WebDriver BiDi. */
export const firefoxOptions = {
  browserName: 'firefox',
  channel: 'moz-firefox',
  launchOptions: {
    executablePath: findProgram(['firefox-esr', 'firefox'], ['Firefox.app/Contents/MacOS/firefox']),
    // Playwright turns off updates and telemetry. The first lets Firefox heed the preference that stops its remote settings.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    firefoxUserPrefs: {
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'network.captive-portal-service.enabled': false,
      'dom.push.connection.enabled': false,
      'browser.region.network.url': '',
      'network.proxy.type': 0,
      'network.dns.disabled': true, // so whatever else it would fetch goes nowhere
      'network.trr.mode': 5,
      'ui.prefersReducedMotion': 1,
      // A mouse, which it doesn't think it has without a screen.
      'ui.primaryPointerCapabilities': 6,
      'ui.allPointerCapabilities': 6,
    },
  },
} satisfies PlaywrightTestConfig['use'];
