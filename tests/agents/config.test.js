import { expect, test } from 'vitest';
import { parseEnv } from '../../agents/config/env.ts';
import { Home, QUESTION } from '../support/home.js';

const ROUTE = 'routes:\n  - match: backups\n    priority: high\n';

test.each([
  ['a BOM and CRLF', `\ufeff${ROUTE.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${ROUTE}`, 'utf16le')],
  ['capitals and empty keys', `workspaces:\n${ROUTE.replace('high', 'High')}`],
  ['no-break spaces', ROUTE.replaceAll(' ', '\u00a0')],
])('configuration saved with %s reads as the clean file', async (_, content) => {
  const home = new Home({ policies: '', agents: '# nothing\n' });
  home.write('config/loops.yaml', content);
  expect((await home.json('enqueue', QUESTION)).priority).toBe('high');
});

test.each([
  [
    'policies',
    '# hi\nretries:\n  max_atempts: 2\n',
    'policies.yaml:3: unknown key "max_atempts" in retries. Did you mean "max_attempts"?',
    'The keys here are max_attempts',
  ],
  [
    'policies',
    'timeouts: { action: 30 }\n',
    'policies.yaml:1: timeouts.action must be a length of time',
    '`loop schema policies-config`',
  ],
  ['policies', 'concurrency: 2\nconcurrency: 3\n', 'policies.yaml:2: duplicate', 'Keep one of the two.'],
  [
    'policies',
    'executors:\n  reserch: { enabled: false }\n',
    'policies.yaml:2: there is no executor named "reserch". Did you mean "research"?',
    'Choose from',
  ],
  ['loops', 'routes:\n  - match: a\n  - match: "("\n', 'loops.yaml:3: Invalid regular expression', 'in single quotes'],
  ['loops', '- a\n', 'loops.yaml:1: the whole must be a mapping', '`loop schema loops-config`'],
])('a fault in %s.yaml is named with its line: %j', async (name, content, message, hint) => {
  const error = await new Home({ [name]: content }).error(2, 'status');
  expect(error.message).toContain(message);
  expect(error.hint).toContain(hint);
});

test('configuration that turns invalid makes one notice, loses nothing, and clears itself', async () => {
  const home = new Home();
  const id = await home.enqueue();
  home.configure({ policies: 'concurency: 1\n' });
  for (const _ of [1, 2, 3]) await home.error(2, 'cycle');
  expect(home.alerts()).toEqual([expect.stringContaining('policies.yaml:1')]);
  home.configure({ policies: '' });
  expect((await home.drain()).steps).toMatchObject([{ id, status: 'done' }]);
  expect((await home.json('status')).incidents).toEqual([]);
});

test('.env is read as people write it, and a bad line is never shown', () => {
  const text = '\ufeff# keys\r\nexport A="x # y" # note\r\nB = \'$q\'\r\n\r\nC=plain # note\r\nD=\r\nE=a=b#c';
  expect(parseEnv(Buffer.from(text), '.env')).toEqual({ A: 'x # y', B: '$q', C: 'plain', D: '', E: 'a=b#c' });
  expect(() => parseEnv(Buffer.from('A=1\nB="hunter2\n'), '.env')).toThrow(/^\.env:2: (?!.*hunter2)/);
});
