import { expect, test } from 'vitest';
import { explainFailure } from './explain';
import en from './messages/en';

const sources = import.meta.glob<string>(['../../../internal/{media,library}/**/*.go', '!**/*_test.go'], {
  eager: true,
  query: '?raw',
  import: 'default',
});

const causes = Object.values(sources).flatMap((source) =>
  [...source.matchAll(/(?:failuref\(|\.Failure = (?:fmt\.Sprintf\()?)"([^"]+)"/g)].map(([, cause = '']) => cause),
);

test('each cause that the server gives has its own kind of words', () => {
  expect(new Set(causes.map(explainFailure))).toEqual(new Set(Object.values(en).filter((words) => words !== en.other)));
});

test('a cause that is unknown is not shown', () => {
  expect(explainFailure('vips: unexpected marker')).toBe(en.other);
});
