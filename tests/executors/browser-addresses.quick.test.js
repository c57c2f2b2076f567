import { expect, test } from 'vitest';
import { isSameSite } from '../../executors/browser/addresses.ts';
import { isListed } from '../../executors/shared/browser-requests.ts';

test.each([
  ['https://www.example.com/a', 'https://api.example.com/b', true],
  ['https://www.shop.co.uk', 'https://pay.shop.co.uk', true],
  ['https://shop.co.uk', 'https://tracker.co.uk', false],
  ['https://ann.github.io', 'https://bob.github.io', false],
  ['https://shop.com.', 'https://tracker.com.', false],
  ['https://a_b.example.com', 'https://example.com', true],
  ['http://app.corp.internal', 'http://api.corp.internal', true],
  ['http://10.0.0.1', 'http://192.168.0.1', false],
  ['http://127.0.0.1:3000', 'http://127.0.0.1:4000', true],
  ['http://[::1]', 'http://[::2]', false],
  ['http://localhost:3000', 'http://localhost:4000', true],
  ['http://localhost', 'http://intranet', false],
  ['about:blank', 'https://example.com', false],
])('%s and %s are one site: %s', (first, second, expected) => {
  expect(isSameSite(first, second)).toBe(expected);
});

test.each([
  ['https://a.com/api', 'https://a.com/api', true],
  ['https://a.com/api', 'https://a.com/api?q=1', true],
  ['https://a.com/api', 'https://a.com/api/more', false],
  ['https://a.com/api', 'https://axcom/api', false],
  ['https://*.a.com/*/search', 'https://eu.a.com/v1/x/search?q=1', true],
  ['https://a.com/ab*ba', 'https://a.com/aba', false],
  ['https://a.com/*ab*b', 'https://a.com/ab', false],
  ['*', 'https://a.com/', true],
])('%s lists %s: %s', (pattern, url, expected) => {
  expect(isListed([pattern], url)).toBe(expected);
});

test('a pattern with many stars is answered for the longest URL that a page can ask for', () => {
  const url = `https://a.com${'/'.repeat(2_000_000)}`;
  expect(isListed(['https://*/*/*/*/search'], url)).toBe(false);
  expect(isListed(['https://*/*/*/*/search'], `${url}search`)).toBe(true);
});
