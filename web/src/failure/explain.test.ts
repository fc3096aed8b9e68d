import { expect, test } from 'vitest';
import { explainFailure } from './explain';
import en from './messages/en';

const [source = ''] = Object.values(
  import.meta.glob<string>('../../../internal/media/meta/failure.go', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);

test('each code that the server gives has its own words', () => {
  const codes = [...source.matchAll(/FailureCode = "(\w+)"/g)].map(([, code]) => code);
  expect(new Set([...codes, 'other'])).toEqual(new Set(Object.keys(en)));
});

test('a code that is unknown or missing is not shown', () => {
  expect([explainFailure('from_a_later_release'), explainFailure()]).toEqual([en.other, en.other]);
});
