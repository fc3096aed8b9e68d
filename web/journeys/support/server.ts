import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startHelper } from './helper';

export const repository = join(import.meta.dirname, '../../..');

export interface Server {
  url: string;
  /** Its variables, with which `storage-batch` and the like reach the same installation. */
  settings: Record<string, string>;
  log(): string;
  /** Changes its database behind its back, such as to make something older. */
  sql(statement: string): Promise<void>;
  stop(): Promise<void>;
}

/** The environment without the developer's own settings, which could point at a real library. */
export const cleanEnvironment = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ALBUMEN_')));

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'albumen-'));

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** `make test-cluster-web` sets this, and then every server runs on MySQL, Redis, RabbitMQ and S3. */
export const onCluster = process.env.ALBUMEN_TEST_PROFILE === 'cluster';

interface Profile extends Pick<Server, 'settings' | 'sql'> {
  release(): Promise<void>;
}

function embedded(folder: string): Profile {
  const script = 'import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=30).executescript(sys.argv[2])';
  return {
    settings: {},
    sql: async (statement) => void execFileSync('python3', ['-c', script, join(folder, 'albumen.db'), statement]),
    release: async () => {},
  };
}

async function cluster(): Promise<Profile> {
  const part = startHelper('go', ['run', './internal/testkit/localcluster/part'], { cwd: repository });
  const settings = JSON.parse(await part.read());
  // On another host than the app, as a real bucket is.
  settings.ALBUMEN_S3_PUBLIC_ENDPOINT = settings.ALBUMEN_S3_ENDPOINT.replace('127.0.0.1', 'localhost');
  return {
    settings,
    async sql(statement) {
      part.write(statement.replaceAll('\n', ' '));
      await part.read();
    },
    release: part.stop,
  };
}

/** Starts bin/storage-api on the profile under test. Stopping it removes its data. */
export async function startServer(settings: Record<string, string> = {}): Promise<Server> {
  const folder = settings.ALBUMEN_DATA_DIR ?? temporaryFolder();
  const profile = onCluster ? await cluster() : embedded(folder);
  const env = {
    ALBUMEN_LISTEN: `127.0.0.1:${await freePort()}`,
    ALBUMEN_DATA_DIR: folder,
    ALBUMEN_SIGNUP: 'open',
    ALBUMEN_RATE_LIMIT: 'off',
    ...profile.settings,
    ...settings,
  };
  const child = spawn(join(repository, 'bin/storage-api'), { env: { ...cleanEnvironment(), ...env } });
  const exited = once(child, 'exit');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  await once(child, 'spawn');

  const url = `http://${env.ALBUMEN_LISTEN}`;
  while (!(await fetch(`${url}/readyz`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error(`The server ended:\n${log}`);
    await sleep(50);
  }
  return {
    url,
    settings: env,
    log: () => log,
    sql: profile.sql,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      await profile.release();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
