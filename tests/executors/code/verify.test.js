/** Verifies a recorded result in this process, which shares no memory with the command that made it. */
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSecrets } from '../../../agents/base/secrets.ts';
import { createGit } from '../../../agents/capabilities/git.ts';
import { createArtifacts } from '../../../agents/store/artifacts.ts';
import { deserialize } from '../../../agents/store/file-text.ts';
import { verify } from '../../../executors/code/verify.ts';
import { emptyCache } from '../../support/cache.js';
import { scratch } from '../../support/home.js';
import { codeHome, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

async function recordAttempt(home) {
  const { id } = await home.fix();
  const read = (kind) => {
    const name = home.names(`state/records/${id}`).find((each) => each.includes(kind));
    const path = `records/${id}/${name}`;
    return deserialize(path, home.read(`state/${path}`));
  };
  return { action: read('action'), result: read('result').outcome, checks: read('verdict').checks };
}

/** With `stopAt`, it throws when it is asked for the command of that number. */
function toolsFor(home, { env = {}, stopAt } = {}) {
  const secrets = createSecrets(env);
  let commands = 0;
  async function run({ command: [program, ...args], cwd }) {
    commands++;
    if (commands === stopAt) throw new Error('Stopped.');
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
    return { exitCode: status, stdout, output: stdout + stderr, timedOut: false, denied: [] };
  }
  const artifacts = createArtifacts(home.state, secrets.redact);
  const cache = emptyCache();
  return {
    secrets,
    artifacts,
    cache,
    git: createGit(),
    sandbox: { run, warmUp() {} },
    scratch: { folder: scratch },
    progress() {},
  };
}

sampledTest('the verdict is the same after an interrupted run, and with the artifacts lost', async () => {
  const home = codeHome(`sed -i 's/ - / + /' add.sh; echo true > tests/more.sh`, { project: 'shell' });
  const { action, result, checks } = await recordAttempt(home);
  expect(checks.map(({ name }) => name)).toContain('original tests');
  const repositoryState = () => [home.repo('for-each-ref'), home.repo('status', '--porcelain')];
  const before = repositoryState();

  for (const stopAt of [1, 2]) {
    await expect(verify(action, result, toolsFor(home, { stopAt }))).rejects.toThrow('Stopped.');
  }
  const tools = toolsFor(home);
  expect(await verify(action, result, tools)).toEqual(checks);
  for (const artifact of [result.for_verifier, result.attachment]) rmSync(tools.artifacts.pathOf(artifact));
  expect(await verify(action, result, tools)).toEqual(checks);
  expect(repositoryState()).toEqual(before);
});

test('a result survives a new secret and longer ids, but not a patch of another change', async () => {
  const home = codeHome(FIX_NOTE);
  const { action, result, checks } = await recordAttempt(home);
  const withSecret = toolsFor(home, { env: { APP_TOKEN: 'a/note.txt' } });
  expect(await verify(action, result, withSecret)).toEqual(checks);
  home.repo('config', 'core.abbrev', '12');
  const tools = toolsFor(home);
  expect(await verify(action, result, tools)).toEqual(checks);

  const patch = (await tools.artifacts.read(result.attachment)).toString();
  const attachment = await tools.artifacts.save('change.patch', patch.replace('+fixed', '+other'));
  expect(await verify(action, { ...result, attachment }, tools)).toMatchObject([{ name: 'result', outcome: 'fail' }]);
});
