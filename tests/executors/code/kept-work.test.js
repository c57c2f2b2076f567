import { expect, test } from 'vitest';
import { FULL, HOUR } from '../../support/home.js';
import { withModel } from '../../support/models.js';
import { codeHome } from '../../support/projects.js';

const EDIT = { tool: 'edit', input: { path: 'note.txt', old: 'broken', new: 'fixed' } };
const LIMIT = { status: 429, headers: { 'retry-after': '3600' }, body: { error: { message: 'Slow down.' } } };

test.runIf(FULL)('an agent that meets a usage limit goes on from its work, and uses no attempt', async () => {
  const { home, asked } = await withModel(
    { agent: [EDIT, LIMIT, { text: 'It was done already.' }] },
    { home: codeHome('') },
  );
  const { id, waiting_for, attempts } = await home.fix();
  expect([waiting_for, attempts]).toEqual(['usage_limit', 0]);

  home.setClock(new Date(Date.now() + 2 * HOUR).toISOString());
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'done', grade: 'tested', attempts: 1 });
  expect(asked('agent').at(-1).text).toContain('already holds the earlier work');
});

test.runIf(FULL)('what was left out before a wait is told to the owner, and to the agent that goes on', async () => {
  const dump = { tool: 'shell', input: { command: 'truncate -s 30MB dump.bin; rm other.txt' } };
  const { home, asked } = await withModel({ agent: [EDIT, dump, LIMIT, { text: 'Done.' }] }, { home: codeHome('') });
  const leftOut = /dump\.bin \(30 MB\).*So were all deletions/s;
  const { why, waiting_for } = await home.fix();
  expect([waiting_for, why]).toEqual(['usage_limit', expect.stringMatching(leftOut)]);

  home.setClock(new Date(Date.now() + 2 * HOUR).toISOString());
  await home.drain();
  expect(asked('agent').at(-1).text).toMatch(leftOut);
});
