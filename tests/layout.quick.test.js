import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { EXECUTORS } from '../executors/index.ts';

const ROOT = join(import.meta.dirname, '..');

/** From the top down. Folders on one line are beside each other. `.` stands for the loose files. */
const LAYERS = [
  ['api'],
  ['.'],
  ['chat'],
  ['views'],
  ['sources', 'remote', 'upkeep'],
  ['requests', 'briefs', 'learning'],
  ['runtime'],
  ['loops'],
  ['capabilities', 'channels'],
  ['store'],
  ['config', 'policy'],
  ['base'],
];

const coreFiles = readdirSync(join(ROOT, 'agents'), { recursive: true }).filter((path) => path.endsWith('.ts'));
const filesMatching = (pattern) =>
  coreFiles.filter((path) => pattern.test(readFileSync(join(ROOT, 'agents', path), 'utf8'))).sort();

/** Lints a tree of these files with the project's own settings, and returns what `rule` finds, as `path:line`. */
function lint(files, rule) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'layout-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = {
    ...JSON.parse(readFileSync(join(ROOT, 'biome.json'), 'utf8')),
    vcs: undefined,
    $schema: undefined,
  };
  for (const [path, text] of Object.entries({ ...files, 'biome.json': JSON.stringify(settings) })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const biome = join(ROOT, 'node_modules/.bin/biome');
  const { stdout } = spawnSync(biome, ['lint', '--reporter=github', '--max-diagnostics=none'], {
    cwd: folder,
    encoding: 'utf8',
  });
  const found = stdout.matchAll(new RegExp(`/${rule},file=([^,]+),line=(\\d+)`, 'g'));
  return [...found].map(([, path, line]) => `${relative(folder, path)}:${line}`);
}

/** Of these `[from, to]` imports, those that the linter refuses. */
function refusedAmong(imports) {
  const files = {};
  const places = [];
  for (const [from, to] of imports) {
    const path = relative(dirname(from), to);
    files[from] ??= [];
    files[from].push(`import '${path.startsWith('.') ? path : `./${path}`}';`);
    places.push(`${from}:${files[from].length}`);
  }
  const texts = Object.fromEntries(Object.entries(files).map(([path, lines]) => [path, lines.join('\n')]));
  const refused = lint(texts, 'noRestrictedImports');
  return imports.filter((_, index) => refused.includes(places[index]));
}

test('every folder of the core has its layer', () => {
  const folders = new Set(coreFiles.map((path) => (path.includes('/') ? path.split('/')[0] : '.')));
  expect([...folders].sort()).toEqual(LAYERS.flat().sort());
});

test('the linter lets a layer import from those below it, and from no other', () => {
  const filesIn = (folder) =>
    folder === '.' ? ['agents/cycle.ts'] : [`agents/${folder}/a.ts`, `agents/${folder}/inner/a.ts`];
  const depthOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
  const allowed = [];
  const forbidden = [];
  for (const from of LAYERS.flat()) {
    for (const to of LAYERS.flat().filter((other) => other !== from)) {
      const isKeptFromStore = to === 'store' && (from === 'capabilities' || from === 'channels');
      const list = depthOf(to) > depthOf(from) && !isKeptFromStore ? allowed : forbidden;
      for (const file of filesIn(from)) list.push([file, filesIn(to)[0]]);
    }
  }
  expect(refusedAmong([...allowed, ...forbidden])).toEqual(forbidden);
});

test('the linter keeps the ways in, the core, the executors and the schemas apart', () => {
  const allowed = [
    ['scripts/cli/a.ts', 'agents/api/a.ts'],
    ['scripts/cli/a.ts', 'schemas/index.ts'],
    ['agents/runtime/a.ts', 'executors/index.ts'],
    ['agents/base/a.ts', 'executors/capabilities/a.ts'],
    ['agents/store/a.ts', 'executors/shared/a.ts'],
    ['executors/new/a.ts', 'executors/contract.ts'],
    ['executors/new/a.ts', 'executors/shared/a.ts'],
    ['executors/new/a.ts', 'schemas/index.ts'],
    ['executors/new/inner/a.ts', 'executors/new/a.ts'],
    ['executors/new/inner/a.ts', 'executors/capabilities/a.ts'],
    ['executors/index.ts', 'executors/new/index.ts'],
  ];
  const forbidden = [
    ['scripts/cli/a.ts', 'agents/store/a.ts'],
    ['scripts/cli/a.ts', 'agents/cycle.ts'],
    ['scripts/dashboard/page/a.tsx', 'agents/store/a.ts'],
    ['scripts/cli/a.ts', 'executors/contract.ts'],
    ['agents/api/a.ts', 'scripts/cli/a.ts'],
    ['agents/api/a.ts', 'executors/code/index.ts'],
    ['agents/cycle.ts', 'executors/code/index.ts'],
    ['agents/loops/a.ts', 'executors/new/a.ts'],
    ['executors/new/a.ts', 'agents/base/a.ts'],
    ['executors/new/a.ts', 'executors/code/a.ts'],
    ['executors/new/a.ts', 'executors/index.ts'],
    ['executors/new/inner/a.ts', 'executors/code/a.ts'],
    ['executors/shared/a.ts', 'executors/code/a.ts'],
    ['schemas/a.ts', 'executors/contract.ts'],
  ];
  expect(refusedAmong([...allowed, ...forbidden])).toEqual(forbidden);
});

test('the linter refuses a new loose file beside the stages', () => {
  const files = {
    'agents/verify.ts': 'export {};',
    'agents/helpers.ts': 'export {};',
    'agents/base/helpers.ts': 'export {};',
  };
  expect(lint(files, 'useFilenamingConvention')).toEqual(['agents/helpers.ts:1']);
});

test('only the stages and the API take the whole open home, and they are under a fifth of the core', () => {
  const takers = filesMatching(/\bRuntime\b/);
  expect(takers.filter((path) => path.includes('/') && !path.startsWith('api/'))).toEqual(['runtime/runtime.ts']);
  expect(takers.length).toBeLessThanOrEqual(coreFiles.length / 5);
});

test('the machine’s own clock is read only for files’ times, for waits on locks, and before a home is open', () => {
  expect(filesMatching(/Date\.now\(|new Date\(\)|systemClock\.|\buptime\(/)).toEqual([
    'api/restore.ts',
    'base/clock.ts',
    'base/disk.ts',
    'base/time.ts',
    'store/git.ts',
    'store/process-lock.ts',
    'store/write-lock.ts',
  ]);
});

test('the core holds no executor’s name', () => {
  // These words also name a style of text, a failure's field, a capability and a file on disk.
  const otherMeanings = {
    code: ['channels/telegram/words.ts', 'policy/free-text.ts', 'policy/incidents.ts'],
    file: [
      'api/audit/files.ts',
      'capabilities/cache/slot.ts',
      'capabilities/cache/working-folder.ts',
      'capabilities/coding-agents/adapters/codex.ts',
      'channels/telegram/content.ts',
      'views/report/wording.ts',
    ],
    browser: ['api/doctor/services.ts', 'api/doctor/timer.ts', 'capabilities/browser.ts'],
  };
  // A picture is also a kind of file that a message carries.
  const isKindOfFile = (name, file) => name === 'picture' && /^(channels|chat)\//.test(file);
  for (const { name } of EXECUTORS) {
    const files = filesMatching(new RegExp(`'${name}'|executors\\.${name}\\b`));
    expect(
      files.filter((file) => !isKindOfFile(name, file)),
      name,
    ).toEqual(otherMeanings[name] ?? []);
  }
});

test('only effects.ts lets an executor act', () => {
  expect(filesMatching(/mayAct: true/)).toEqual(['effects.ts']);
});
