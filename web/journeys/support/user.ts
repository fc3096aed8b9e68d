import { expect, type BrowserContext } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import * as api from '../../src/api/generated';
import { photo, sha256, type TestFile } from './files';

export const password = 'correct horse battery staple';
export const newEmail = () => `${randomUUID()}@example.com`;

/** A file to upload, or the name of a generated photo, with what to edit once it has arrived. */
type Seed = Omit<api.MediaEdit, 'ids'> & ({ name: string } | { file: TestFile });

/** An account, for setting the scene and checking the outcome through the API: `api.getMe(user.auth)`. */
export class User {
  readonly auth: { baseUrl: string; headers: Record<string, string> };

  constructor(
    readonly email: string,
    baseUrl: string,
    accessToken: string,
  ) {
    this.auth = { baseUrl, headers: { Authorization: `Bearer ${accessToken}` } };
  }

  /** Creates an account, and leaves the browser signed in to it. */
  static async signUp(context: BrowserContext, url: string, name = 'Tester'): Promise<User> {
    const email = newEmail();
    const answer = await context.request.post(`${url}/api/v1/auth/signup`, {
      data: { email, password, name, useCookie: true },
    });
    await expect(answer).toBeOK();
    return new User(email, url, (await answer.json()).accessToken);
  }

  /** Uploads media and waits for their renditions. It answers with their IDs. */
  async seed(seeds: Seed[], albumId?: string): Promise<string[]> {
    const files = seeds.map((seed) => ('file' in seed ? seed.file : photo(seed.name)));
    const declared = files.map(({ name, buffer }) => ({ name, size: buffer.length, sha256: sha256(buffer) }));
    const reserved = (await api.reserveUploads({ albumId, files: declared }, this.auth)).items;
    for (const [at, { parts = [] }] of reserved.entries()) {
      for (const { url, headers, offset, size } of parts) {
        const body = new Uint8Array(files[at]?.buffer.subarray(offset, offset + size) ?? []);
        expect((await fetch(new URL(url, this.auth.baseUrl), { method: 'PUT', headers, body })).ok).toBe(true);
      }
    }
    const uploadIds = reserved.map(({ uploadId = '' }) => uploadId);
    const ids = (await api.completeUploads({ uploadIds }, this.auth)).items.map(({ mediaId = '' }) => mediaId);
    const states = async () => (await api.lookUpMedia({ ids }, this.auth)).items.map(({ state }) => state);
    await expect.poll(states, { timeout: 120_000, intervals: [100] }).toEqual(ids.map(() => 'ready'));

    for (const [at, seed] of seeds.entries()) {
      const edit = Object.fromEntries(Object.entries(seed).filter(([key]) => key !== 'name' && key !== 'file'));
      if (Object.keys(edit).length) await api.editMedia({ ids: ids.slice(at, at + 1), ...edit }, this.auth);
    }
    return ids;
  }
}
