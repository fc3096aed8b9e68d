import { defineConfig } from '@playwright/test';
import { browserOptions, firefoxOptions, headlessShellOptions } from './journeys/support/browser';

// The journeys that depend most on the browser. Those tagged @chromium need its own protocol, or fill a large library.
const everywhere = {
  testMatch: /\/(core|viewer|viewer-moving|viewer-playing|sharing|links|members)\.spec\.ts$/,
  grepInvert: /@chromium/,
  // Two of the other browsers fill two cores.
  workers: 2,
};

export default defineConfig({
  testDir: 'journeys',
  projects: [
    { name: 'chromium', use: headlessShellOptions },
    { name: 'firefox', ...everywhere, use: firefoxOptions },
    // WebKitGTK is Linux's.
    ...(process.platform === 'linux'
      ? [{ name: 'webkit', ...everywhere, use: { browserName: 'webkit' as const } }]
      : []),
  ],
  // Each has a server of its own. While one journey waits for a timer, another has the processor.
  workers: 3,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  // Generous, for machines that are busy with other work.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: { ...browserOptions, actionTimeout: 45_000, reducedMotion: 'reduce', screenshot: 'only-on-failure' },
});
