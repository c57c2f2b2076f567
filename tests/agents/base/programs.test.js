import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProgram } from '../../../agents/base/programs.ts';
import { scratch, until } from '../../support/home.js';

const env = { PATH: process.env.PATH };
const node = (source, options) => runProgram(process.execPath, ['-e', source], { env, ...options });
const FOR_EVER = 'setInterval(() => {}, 1000)';

test('output comes back as exact bytes, with the exit code', async () => {
  const input = Buffer.from([0xff, 0x00, 0xe9, 0x0a]);
  const result = await node('process.stdin.pipe(process.stdout); console.error("said"); process.exitCode = 3', {
    input,
  });
  expect(result).toEqual({ ending: 'exited', exitCode: 3, stdout: input, stderr: 'said\n' });
});

test.each([
  ['too much output', 'process.stdout.write(Buffer.alloc(129 * 2 ** 20))', {}, 'printed more than 128 MiB'],
  ['killed', 'console.log("partial"); process.kill(process.pid)', {}, 'ended by SIGTERM'],
  ['timed out', FOR_EVER, { timeoutMs: 50 }, 'timed out after 0.05 seconds'],
  ['aborted', FOR_EVER, { signal: AbortSignal.abort() }, 'was stopped'],
])('a program that ends as "%s" gives the reason, and no partial output', async (ending, source, options, reason) => {
  expect(await node(source, options)).toEqual({
    ending,
    exitCode: null,
    stdout: Buffer.alloc(0),
    stderr: expect.stringContaining(reason),
  });
});

test('a program that does not exist is a result, not an exception', async () => {
  expect(await runProgram('no-such-program', [], { env })).toMatchObject({ ending: 'not found', exitCode: null });
});

test('a signal ends a program that is running', async () => {
  const started = join(scratch(), 'started');
  const controller = new AbortController();
  const source = `require('fs').writeFileSync(${JSON.stringify(started)}, ''); ${FOR_EVER}`;
  const running = node(source, { signal: controller.signal, detached: true });
  await until(() => existsSync(started));
  controller.abort();
  expect((await running).ending).toBe('aborted');
});
