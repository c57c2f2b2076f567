import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { CLI, Home, QUESTION } from '../support/home.js';

test('what each command prints, and each file holds, fits the schema that is published for it', async () => {
  const home = new Home();
  const expectFit = async (name, value) => {
    const validate = new Ajv2020({ allowUnionTypes: true }).compile(await home.json('schema', name));
    expect(validate(value) || validate.errors, name).toBe(true);
    expect(validate(7), name).toBe(false);
  };
  const id = await home.enqueue(QUESTION, '--at', '+1h');
  const commands = [
    ['init'],
    ['enqueue', QUESTION],
    ['plan'],
    ['cycle'],
    ['run', QUESTION],
    ['status'],
    ['list', '--all'],
    ['show', id],
    ['log'],
    ['diff'],
    ['cancel', id],
    ['retry', id],
    ['pause'],
    ['resume'],
    ['audit'],
    ['cost'],
    ['top'],
    ['schedule'],
    ['remember', 'a fact'],
    ['timer', 'print'],
    ['probe'],
    ['schema'],
  ];
  for (const args of commands) await expectFit(args[0], await home.json(...args));
  await expectFit('error', await home.exits(1, 'show', 'zzzz'));
  await expectFit('loop', JSON.parse(home.read(`state/loops/${id}.json`)));
  await expectFit('state', JSON.parse(home.read('state/current.json')));
});

test('bare loop prints help, and every command has an example', async () => {
  const home = new Home();
  expect(await home.loop()).toMatchObject({ code: 0, stdout: expect.stringContaining('enqueue') });
  for (const { usage } of await home.json()) {
    const [name] = usage.split(' ');
    expect((await home.loop(name, '--help')).stdout).toMatch(new RegExp(`Examples:\n[^]*loop ${name}`));
  }
  expect(existsSync(home.dir)).toBe(false);
});

test.each([
  [['enqeue', 'x'], /enqueue/],
  [['enqueue'], /no request/],
  [['enqueue', '  '], /no text/],
  [['enqueue', 'x', '--priority', 'urgent'], /one of low, normal, high, critical/],
  [['enqueue', 'x', '--input', '{"source":["a"]}'], /Did you mean "sources"/],
  [['enqueue', 'x', '--input', '{'], /--input:1/],
  [['enqueue', 'x', '--after', 'abcd'], /No loop has the id/],
  [['enqueue', 'x', '--workspace', 'nowhere'], /neither a configured workspace nor a folder/],
  [['enqueue', 'x', '--executor', 'reserch'], /Did you mean "research"/],
  [['cycle', '--listen', 'long'], /takes a number/],
])('bad usage exits 2 and says why: %j', async (args, message) => {
  expect((await new Home().error(2, ...args)).message).toMatch(message);
});

test('a request can come from standard input, or after a list of checks', async () => {
  const home = new Home();
  await home.start(['enqueue', '-'], { stdin: 'one\r\ntwo\r\n' });
  await home.enqueue('--check', 'npm test', 'fix it');
  expect((await home.json('list')).map(({ text }) => text)).toEqual(['one\ntwo', 'fix it']);
});

test('control characters never reach the terminal, and colour reaches only a terminal', async () => {
  const home = new Home();
  const text = `${QUESTION} \x1b]\x07\x9b\u202e`;
  const { id } = await home.json('run', text);
  expect((await home.show(id)).text).toBe(text);
  for (const args of [
    ['show', id],
    ['show', id, '--json'],
    ['list', '--all'],
    ['status'],
    ['log'],
    ['diff'],
    ['show', text],
  ]) {
    const { stdout, stderr } = await home.loop(...args);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
  }
  expect(home.git('log')).not.toMatch(/[^\P{Cc}\n\t]/u);
  const onTerminal = execFileSync('script', ['-qec', `${process.execPath} ${CLI} list --all`, '/dev/null'], {
    env: home.env,
    encoding: 'utf8',
  });
  expect(onTerminal).toContain('\x1b[33mdone, unproven');
});

test('init overwrites nothing, and the default home is made on first use', async () => {
  const home = new Home({ policies: 'concurrency: 1\n' });
  expect((await home.json('init')).created).not.toContain('config/policies.yaml');
  expect((await home.json('init')).created).toEqual([]);
  expect(home.read('config/policies.yaml')).toBe('concurrency: 1\n');
  expect(statSync(join(home.dir, '.env')).mode & 0o777).toBe(0o600);
  home.env.LOOP_HOME = '';
  expect((await home.json('status')).home).toBe(join(home.root, 'user/.local/share/fileloop'));
});
