import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** A program that talks in lines, and ends when its input does: so it never outlives the tests. */
export function startHelper(command: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(command, args, { ...options, stdio: 'pipe' });
  const closed = once(child, 'close');
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    write: (line: string) => void child.stdin.write(`${line}\n`),
    async read(): Promise<string> {
      const { done, value } = await lines.next();
      if (!done) return value;
      await closed;
      throw new Error(`${command} ${args.join(' ')} ended:\n${log}`);
    },
    async stop() {
      child.stdin.end();
      const [code] = await closed;
      if (code) throw new Error(`${command} ${args.join(' ')} failed:\n${log}`);
    },
  };
}
