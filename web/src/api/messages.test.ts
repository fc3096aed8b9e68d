import { HttpError } from '@oazapfts/runtime';
import { expect, test } from 'vitest';
import { explain } from './explain';
import en from './messages/en';
import ko from './messages/ko';

const sources = import.meta.glob<string>(['../../../internal/**/*.go', '!**/*_test.go'], {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** A code is a literal, or a constant of the same file. */
function valueOf(code: string, source: string): string {
  const literal = code.startsWith('"') ? code : new RegExp(`\\b${code}\\s*= ("\\w+")`).exec(source)?.[1];
  return literal?.replaceAll('"', '') ?? code;
}

/** The second argument of each call that makes a fault. */
const codes = Object.entries(sources).flatMap(([path, source]) => {
  const call = path.includes('/fault/') ? /(?<!func |\.)\bNew\([^,]+,\s*([^,]+),/g : /\bfault\.New\([^,]+,\s*([^,]+),/g;
  return [...source.matchAll(call)].map(([, code = '']) => valueOf(code, source));
});

test('each of the server’s error codes has its words in both languages', () => {
  expect(codes).toEqual(expect.arrayContaining(['not_found', 'internal', 'invalid_request', 'quota_exceeded']));
  expect(codes.filter((code) => !(code in en.codes && code in ko.codes))).toEqual([]);
  expect(Object.values(ko.codes).filter((words) => !/[가-힣]/.test(words))).toEqual([]);
});

test('what a newer server says of an unknown code is not shown', () => {
  const refusal = new HttpError(422, { code: 'brand_new', detail: 'body.x: expected number' }, new Headers());
  expect(explain(refusal)).toBe(en.unknown);
});
