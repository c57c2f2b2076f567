/** The commands that keep printing must strike a value that became a secret after it was stored. */
import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, Home, until } from '../support/home.js';

const VALUE = 'later-0123456789';
const STRUCK = '[redacted NEW_TOKEN]';

test('top on a terminal, and log --follow, redact secrets', async () => {
  const home = new Home();
  await home.enqueue(`What is ${VALUE} for?`, '--at', '+9h');
  await home.drain();
  expect((await home.loop('log')).stdout).toContain(VALUE);
  home.write('.env', `NEW_TOKEN=${VALUE}\n`);

  for (const flags of [[], ['--json']]) {
    const follower = home.start(['log', '--follow', ...flags]);
    await until(() => follower.output.stdout.includes('What is'));
    follower.child.kill('SIGINT');
    const { stdout } = await follower;
    expect(stdout).toContain(STRUCK);
    expect(stdout).not.toContain(VALUE);
  }

  const terminal = spawn('script', ['-qefc', `${process.execPath} ${CLI} top`, '/dev/null'], { env: home.env });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (text) => {
    screen += text;
  });
  await until(() => screen.includes('q quits'));
  terminal.stdin.write('q');
  expect(screen).toContain(STRUCK);
  expect(screen).not.toContain(VALUE);
});
