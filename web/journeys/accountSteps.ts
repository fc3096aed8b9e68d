// Steps that the journeys about accounts share.
import type { Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { freePort, repository, type Server } from './support/server';
import { button, expect } from './support/test';
import { password } from './support/user';

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true }).last();
export const section = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const atHome = (page: Page) => expect(page.getByRole('heading', { name: 'Photos', exact: true })).toBeVisible();

/** What an authenticator app shows (RFC 6238), worked out apart from the server's library. */
export function totp(secret: string): string {
  const bits = [...secret].map((letter) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeUInt32BE(Math.floor(Date.now() / 30_000), 4);
  const mac = createHmac('sha1', key).update(step).digest();
  return String((mac.readUInt32BE(mac.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

export async function signUp(page: Page, url: string, name: string) {
  await page.goto(url);
  await field(page, 'Name').fill(name);
  await field(page, 'Email').fill(`${name}@example.com`);
  await field(page, 'Password').fill(password);
  await button(page, 'Create account').click();
  await atHome(page);
}

export async function logIn(page: Page, name: string, given = password) {
  await field(page, 'Email').fill(`${name}@example.com`);
  await field(page, 'Password').fill(given);
  await button(page, 'Log in').click();
}

/** Stands in for waiting ten minutes. */
export const letConfirmationsLapse = (server: Server) => server.sql('UPDATE sessions SET confirmed_at = 0');

/** Reads a token or a link that is shown once. */
export async function takeSecret(page: Page, label: string) {
  const secret = await field(page, label).inputValue();
  await button(page, 'Done').click();
  return secret;
}

export async function manage(page: Page, name: string, item: string) {
  await button(page, `Manage ${name}@example.com`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Starts a server and its provider, "Family ID", which ends with the test's worker at the latest. */
export async function startWithProvider(ownServer: (settings: Record<string, string>) => Promise<Server>) {
  const address = `127.0.0.1:${await freePort()}`;
  const provider = spawn('go', ['run', './internal/testkit/apptest/provider/serve', `http://${address}`], {
    cwd: repository,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const server = await ownServer({
    ALBUMEN_LISTEN: address,
    ALBUMEN_PUBLIC_URL: `http://${address}`,
    ALBUMEN_OIDC_ISSUER: String(await once(provider.stdout, 'data')),
    ALBUMEN_OIDC_CLIENT_ID: 'albumen',
    ALBUMEN_OIDC_CLIENT_SECRET: "the client's secret",
    ALBUMEN_OIDC_NAME: 'Family ID',
  });
  return { server, stopProvider: () => provider.stdin.end() };
}

export async function logInAtProvider(page: Page, name: string) {
  await page.locator('[name=username]').fill(`${name}@example.com`);
  await page.locator('[name=password]').fill('password at the provider');
  await page.locator('button[type=submit]').click();
}
