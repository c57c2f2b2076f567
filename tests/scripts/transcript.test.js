import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { FULL, until } from '../support/home.js';
import { withModel } from '../support/models.js';
import { codeHome, FIX_NOTE, NOTE_CHECK } from '../support/projects.js';
import { sampledTest } from '../support/sampling.js';

const FIX = { tool: 'shell', input: { command: `printf '\\033[31mred\\033[0m \\b\\n'; seq 40; ${FIX_NOTE}` } };

sampledTest('a run is followed live, is kept through a kill, and is shown beside the next attempt’s', async () => {
  const home = codeHome('', { policies: { retries: { backoff: '0s' } } });
  const { server } = await withModel({ agent: [FIX, 'hang', FIX, { text: 'Fixed it.' }] }, { home });
  const id = await home.enqueue('fix the note', '--check', NOTE_CHECK);
  const following = home.start(['transcript', id, '--follow']);
  const cycle = home.start(['cycle']);
  await until(() => server.calls.length === 2 && following.output.stdout.includes('Exit code 0'));
  cycle.child.kill('SIGKILL');
  await until(() => following.output.stdout.includes('Run 1 was interrupted'));
  await home.drain();

  const { code, stdout } = await following;
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Run 2: builtin, author, action 2,[\s\S]*> shell printf[\s\S]*says Fixed it\./m);
  expect(stdout).toMatch(/ red \\u0008\n[\s\S]*30 more lines with --full/);
  expect(stdout).toContain('Run 2 has ended. Tokens: 200 in, 80 from the cache, 40 out.');
  expect((await home.loop('transcript', id, '--run', '1', '--full')).stdout).toMatch(/^ +20$/m);

  const view = await home.json('transcript', id);
  expect(view.runs.map(({ state }) => state)).toEqual(['interrupted', 'ended']);
  expect(new Ajv2020({ strict: false }).validate(await home.json('schema', 'transcript'), view)).toBe(true);
  await home.expectSound();
});

test.runIf(FULL)('a backup holds transcripts, and a loop that has none shows its agent’s saved log', async () => {
  const { home } = await withModel({ agent: [FIX, { text: 'Fixed it.' }] }, { home: codeHome('') });
  const { id } = await home.fix();
  const before = await home.json('transcript', id);
  expect(before.runs).toMatchObject([{ source: 'transcript', role: 'author' }]);
  const backup = join(home.root, 'backup.tar.gz');
  await home.json('backup', backup);
  const copy = join(home.root, 'copy');
  await home.json('restore', backup, '--home', copy);
  expect(await home.json('transcript', id, '--home', copy)).toEqual(before);

  rmSync(join(home.state, 'artifacts/transcripts'), { recursive: true });
  expect((await home.loop('transcript', id)).stdout).toMatch(/^Run 1: .*from its saved log\n.*> shell /);
  expect((await home.error(2, 'transcript', id, '--run', 'last')).message).toContain('the number of a run');
  await home.expectSound();
});
