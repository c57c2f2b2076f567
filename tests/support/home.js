import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { expect, inject, onTestFinished, vi } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/loop.cjs');
export const FULL = Boolean(process.env.LOOP_TEST_FULL);
export const QUESTION = 'How often are backups rotated?';
export const NOTES =
  '# Operations\n\n## Backups\n\nBackups are rotated every Tuesday at dawn.\n\n## Lunch\n\nLunch is served at noon.\n';
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const PRELOAD = join(import.meta.dirname, 'preload.cjs');

/** A new folder, which is removed when the test ends. */
export function scratch() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fl-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const until = (condition, interval = 40) => vi.waitUntil(condition, { timeout: 90_000, interval });

export const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@localhost', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
    env: { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null' },
  }).trim();

/** The result's `stdout` and `stderr` grow as the process prints. */
function collectOutput(child) {
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8');
    child[stream].on('data', (text) => {
      output[stream] += text;
    });
  }
  return output;
}

/** A home, a workspace with one file of notes, and the built CLI in an environment of its own. */
export class Home {
  constructor(config = {}, env = {}) {
    this.root = scratch();
    this.dir = join(this.root, 'home');
    this.state = join(this.dir, 'state');
    this.workspace = writeFiles(join(this.root, 'work'), { 'notes.md': NOTES });
    for (const folder of ['user', 'tmp']) fs.mkdirSync(join(this.root, folder));
    this.env = {
      PATH: process.env.PATH,
      HOME: join(this.root, 'user'),
      TMPDIR: join(this.root, 'tmp'),
      TZ: 'UTC',
      LOOP_HOME: this.dir,
      ...env,
    };
    this.cli = CLI;
    this.clockShiftMs = 0;
    this.configure(config);
  }

  /** Writes files in config/. Each is given as YAML text or as a value. */
  configure(files) {
    for (const [name, value] of Object.entries(files)) {
      const text = typeof value === 'string' ? value : dump(value);
      this.write(`config/${name}.yaml`, text);
    }
  }

  write(name, content) {
    writeFiles(this.dir, { [name]: content });
  }

  read(name) {
    return fs.readFileSync(join(this.dir, name), 'utf8');
  }

  /** The sorted names in one of the home's folders, which need not exist. */
  names(folder) {
    const path = join(this.dir, folder);
    return fs.existsSync(path) ? fs.readdirSync(path).sort() : [];
  }

  /** Puts a file in the inbox. It is backdated, because the inbox leaves a file alone that may still be growing. */
  drop(name, content) {
    this.write(`state/inbox/${name}`, content);
    fs.utimesSync(join(this.state, 'inbox', name), 1_700_000_000, 1_700_000_000);
  }

  /** Changes a loop's file, as its owner would by hand. */
  edit(id, changes) {
    const file = `state/loops/${id}.json`;
    this.write(file, JSON.stringify({ ...JSON.parse(this.read(file)), ...changes }, null, 2));
  }

  /** Later commands find that the clock has run on from that instant. */
  setClock(instant) {
    this.clockShiftMs = Date.parse(instant) - Date.now();
  }

  /** Later commands find that the machine has been started again. */
  reboot() {
    this.boot = randomUUID();
  }

  /**
   * Starts a command. The promise resolves when it ends, and carries the process as `child` and what it has printed so
   * far as `output`. preload.cjs lists the fields of `fault`.
   */
  start(args, { fault, stdin, cwd = this.workspace, env } = {}) {
    if (!inject('isBuilt')) throw new Error('A quick test cannot run the CLI, because dist/ is not rebuilt for it.');
    const TEST_FAULT = JSON.stringify({ clockShiftMs: this.clockShiftMs, boot: this.boot, ...fault });
    const needsPreload = fault || this.clockShiftMs || this.boot;
    const preload = needsPreload ? ['--require', PRELOAD] : [];
    const child = spawn(process.execPath, [...preload, this.cli, ...args], {
      cwd,
      env: { ...this.env, ...env, TEST_FAULT },
    });
    onTestFinished(() => {
      child.kill('SIGKILL');
    });
    // The command may end without reading its input.
    child.stdin.on('error', () => {});
    child.stdin.end(stdin);
    const output = collectOutput(child);
    const ended = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal, ...output })));
    return Object.assign(ended, { child, output });
  }

  loop(...args) {
    return this.start(args);
  }

  /** Runs a command with --json, expects that exit code, and returns what it printed. */
  async exits(code, ...args) {
    const ended = await this.start([...args, '--json']);
    expect(ended.code, `loop ${args.join(' ')}\n${ended.stdout}${ended.stderr}`).toBe(code);
    return JSON.parse(ended.stdout);
  }

  json(...args) {
    return this.exits(0, ...args);
  }

  async error(code, ...args) {
    const { error } = await this.exits(code, ...args);
    return error;
  }

  async enqueue(...args) {
    const request = args.length ? args : [QUESTION];
    const { id } = await this.json('enqueue', ...request);
    return id;
  }

  drain() {
    return this.json('cycle', '--until-idle');
  }

  show(id) {
    return this.json('show', id);
  }

  git(...args) {
    return git(this.state, ...args);
  }

  notices() {
    return this.names('state/outbox').map((name) => JSON.parse(this.read(`state/outbox/${name}`)));
  }

  alerts() {
    return this.notices()
      .filter(({ kind }) => kind === 'alert')
      .map(({ text }) => text);
  }

  rejected() {
    const kept = this.names('state/rejected').filter((name) => !name.endsWith('.reason.txt'));
    return kept.map((name) => ({
      name,
      path: join(this.state, 'rejected', name),
      reason: this.read(`state/rejected/${name}.reason.txt`),
    }));
  }

  /** The audit finds no fault, and all of the state is committed. */
  async expectSound() {
    expect((await this.json('audit')).faults).toEqual([]);
    expect(this.git('status', '--porcelain')).toBe('');
  }
}
