import { expect, test } from 'vitest';
import { FULL, HOUR } from '../../support/home.js';
import { withModel } from '../../support/models.js';
import { codeHome } from '../../support/projects.js';

test.runIf(FULL)('an agent that meets a usage limit goes on from its work, and uses no attempt', async () => {
  const limit = { status: 429, headers: { 'retry-after': '3600' }, body: { error: { message: 'Slow down.' } } };
  const edit = { tool: 'edit', input: { path: 'note.txt', old: 'broken', new: 'fixed' } };
  const { home, asked } = await withModel(
    { agent: [edit, limit, { text: 'It was done already.' }] },
    { home: codeHome('') },
  );
  const { id, waiting_for, attempts } = await home.fix();
  expect([waiting_for, attempts]).toEqual(['usage_limit', 0]);

  home.setClock(new Date(Date.now() + 2 * HOUR).toISOString());
  await home.drain();
  expect(await home.show(id)).toMatchObject({ status: 'done', grade: 'tested', attempts: 1 });
  expect(asked('agent').at(-1).text).toContain('already holds the earlier work');
});
