import { execFileSync } from 'node:child_process';
import { repository } from './server';

let folder = process.env.ALBUMEN_TEST_MODELS;

/** A folder with every model of recognition, for ALBUMEN_MODELS_DIR. Tests share it, and must not change it. */
export function testModels(): string {
  folder ??= execFileSync('go', ['run', './internal/testkit/modeltest/fetch'], { cwd: repository }).toString().trim();
  return folder;
}
