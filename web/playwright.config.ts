import { defineConfig } from '@playwright/test';
import { browserOptions } from './journeys/support/browser';

export default defineConfig({
  testDir: 'journeys',
  projects: [{ name: 'chromium' }],
  workers: 1,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  // Generous, for machines that are busy with other work.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: { ...browserOptions, actionTimeout: 45_000, reducedMotion: 'reduce', screenshot: 'only-on-failure' },
});
