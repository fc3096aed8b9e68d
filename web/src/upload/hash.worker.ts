// hash-wasm rather than crypto.subtle, which can't stream and is missing on a plain-HTTP home network.
import { createSHA256 } from 'hash-wasm';

/** What the worker says: a sign of life after each chunk, and then the hash or that the file can't be read. */
export type Report = 'working' | 'unreadable' | { sha256: string };

const chunkSize = 4 << 20;
const hasher = createSHA256();
const report = (message: Report) => postMessage(message);

addEventListener('message', async ({ data: file }: MessageEvent<Blob>) => {
  report('working');
  try {
    const sha256 = (await hasher).init();
    // A file that has vanished may give its size as 0, and fails only when it is read.
    if (!file.size) await file.arrayBuffer();
    for (let offset = 0; offset < file.size; offset += chunkSize) {
      sha256.update(new Uint8Array(await file.slice(offset, offset + chunkSize).arrayBuffer()));
      report('working');
    }
    report({ sha256: sha256.digest('hex') });
  } catch {
    report('unreadable');
  }
});
