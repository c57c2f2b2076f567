import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../../agents/base/clock.ts';
import { agentVersions } from '../../../agents/capabilities/coding-agents/versions.ts';
import { createSandbox } from '../../../agents/capabilities/sandbox/index.ts';
import { AGENTS, BIN, KINDS } from '../../support/coding-agents.js';
import { FULL, scratch } from '../../support/home.js';

function versionsOf(kind, command) {
  const settings = {
    home: scratch(),
    env: { PATH: process.env.PATH },
    config: { policies: { sandbox: { mode: 'required', allow_hosts: [] } } },
  };
  const folders = { folder: scratch };
  const sandbox = createSandbox({
    ...settings,
    scratch: folders,
    clock: systemClock,
    onEnd: onTestFinished,
    signal: new AbortController().signal,
  });
  return agentVersions({ sandbox, scratch: folders }, settings, { kind, command, env: [], allow_read: [] });
}

test.runIf(FULL).each(KINDS)('the real %s says that it is the tested version', async (kind) => {
  const { tested, installed } = await versionsOf(kind, [`${AGENTS[kind].bin ?? BIN}/${kind}`]);
  expect(installed).toBe(tested);
});

test.runIf(FULL)('another version is reported as it is, and a program that fails as unknown', async () => {
  expect((await versionsOf('codex', ['sh', '-c', 'echo codex-cli 0.99.1'])).installed).toBe('0.99.1');
  expect((await versionsOf('codex', ['sh', '-c', 'echo Node.js v20.1.0; exit 1'])).installed).toBeUndefined();
});
