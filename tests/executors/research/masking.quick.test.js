/** Secrets in a source become stars, and nothing else does. */
import { expect, test } from 'vitest';
import { createSecrets } from '../../../agents/base/secrets.ts';

const { mask } = createSecrets({ API_TOKEN: 'open-sesame-4471' });
const BODY = Array(5).fill('Q'.repeat(64));
const pem = (kind, lineEnd, hasEnd = true) =>
  [`-----BEGIN ${kind}-----`, ...BODY, ...(hasEnd ? [`-----END ${kind}-----`] : [])].join(lineEnd);

test.each([
  ['a private key', pem('PRIVATE KEY', '\n')],
  ['one that is cut short', pem('RSA PRIVATE KEY', '\n', false)],
  ['one in a JSON string', pem('PRIVATE KEY', '\\n')],
  ['one in a quoted email', pem('PGP PRIVATE KEY BLOCK', '\n> ')],
  ['a long token', `sk-proj-1${'Q'.repeat(90)}`],
  ['the home’s own', 'open-sesame-4471'],
])('%s is masked, and the text keeps its length', (_, secret) => {
  const text = `Before.\n${secret}\n\nAfter it, a few words.`;
  expect(mask(text)).toMatch(/^Before.\n\*.*After it, a few words.$/s);
  expect(mask(text)).not.toMatch(/QQ|sesame/);
  expect(mask(text)).toHaveLength(text.length);
});

test.each([
  'https://example.com/news/sk-hynix-posts-record-q3-profit-on-memory-demand',
  'After -----BEGIN PRIVATE KEY-----, see https://wiki.example.com/engineering/security/keys/rotation/policy up to -----END.',
  'A key starts with "-----BEGIN PRIVATE KEY-----" and ends with "-----END PRIVATE KEY-----".',
])('"%s" is left as it is', (text) => {
  expect(mask(text)).toBe(text);
});
