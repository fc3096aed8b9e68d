import { expect, test } from 'vitest';
import { formatSpan } from './dates';

test.each([
  ['2024-06-14T09:00:00', '2024-06-14T21:00:00', 'June 14, 2024'],
  ['2024-06-14T09:00:00', '2024-06-20T21:00:00', 'June 14 – 20, 2024'],
  ['2023-12-24T09:00:00', '2024-01-02T21:00:00', 'December 2023 – January 2024'],
  ['2016-03-02T09:00:00', '2024-06-20T21:00:00', '2016 – 2024'],
  ['1985-01-01T00:00:00', '1985-01-01T00:00:00', '1985'],
  ['1985-07-01T00:00:00', '1985-07-01T00:00:00', 'July 1985'],
])('%s to %s is %s', (first, last, written) => {
  expect(formatSpan(first, last).replace(/\s/g, ' ')).toBe(written);
});
