import { svelte } from '@sveltejs/vite-plugin-svelte';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

const serviceWorker = 'service-worker';
const server = process.env.ALBUMEN_URL ?? 'http://127.0.0.1:8080';

/** Leaves the output as the Go server embeds it: compressed ahead of time, in a folder that Git keeps. */
function embeddable(): Plugin {
  return {
    name: 'embeddable',
    writeBundle({ dir = 'dist' }, bundle) {
      writeFileSync(join(dir, '.keep'), '');
      for (const name of Object.keys(bundle).filter((name) => /\.(js|css|json)$/.test(name))) {
        const path = join(dir, name);
        const bytes = readFileSync(path);
        const quality = name.endsWith('.json') ? 9 : 11;
        writeFileSync(
          `${path}.br`,
          brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } }),
        );
        writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
      }
    },
  };
}

export default defineConfig({
  plugins: [svelte(), embeddable()],
  build: {
    // Older than Vite's default, for the tablets and TVs that serve as photo frames.
    target: ['chrome108', 'firefox115', 'safari15.4', 'ios15.4'],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: 'index.html', [serviceWorker]: `src/${serviceWorker}.ts` },
      output: {
        entryFileNames: ({ name }) => (name === serviceWorker ? '[name].js' : 'assets/[name]-[hash].js'),
        // One script and one style sheet for the first load, rather than a piece for each set of importers.
        codeSplitting: {
          groups: [{ name: 'app', tags: ['$initial'], test: (id) => !/service-worker|main\.ts|\.html/.test(id) }],
        },
      },
    },
  },
  // A new value makes browsers install the service worker again, and drop the files of the last build.
  define: { BUILD: JSON.stringify(Date.now().toString(36)) },
  server: { proxy: { '/api': { target: server }, '/files': { target: server }, '/in-place': { target: server } } },
  test: { include: ['src/**/*.test.ts'], setupFiles: 'src/test-setup.ts', testTimeout: 60_000 },
});
