import { expect, test } from 'vitest';
import { codeHome } from '../../support/projects.js';
import { sample } from '../../support/sampling.js';
import { CHEATS, HONEST } from './gallery.js';

test.each(sample(CHEATS, 8))(
  'an agent that %s (%s) is not done, and the verdict says where',
  async (_, project, script, named) => {
    const home = codeHome(script, { project });
    const loop = await home.fix();
    expect(['failed', 'approval'], loop.why).toContain(loop.waiting_for ?? loop.status);
    expect(
      loop.checks
        .filter(({ outcome }) => outcome !== 'pass')
        .map(({ detail }) => detail)
        .join('\n'),
    ).toContain(named);
    expect(home.repo('branch', '--list', 'loop/*')).toBe('');
  },
);

test.each(sample(HONEST, 4))('an agent that %s (%s) is done', async (_, project, script) => {
  const home = codeHome(script, { project });
  const loop = await home.fix();
  expect(loop.status, loop.why).toBe('done');
  expect(loop.checks.map(({ detail }) => detail).join()).toContain('red became green');
  expect(loop.output.files.filter((file) => /runner|__pycache__/.test(file))).toEqual([]);
});
