/** The programs in dist/: the command, the library, the helper processes, the test hooks and the dashboard's page. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { shortHash } from '../../agents/api/basics.ts';
import { ROOT } from './files.ts';

/** Every process loads these, and one file loads much faster than many. Other dependencies load on first use. */
const BUNDLED = [
  'ajv',
  'commander',
  'croner',
  'fastest-levenshtein',
  'node-telegram-bot-api',
  'ignore',
  'ini',
  'smol-toml',
  'stemmer',
  'js-yaml',
  'proper-lockfile',
  'write-file-atomic',
];

/** CommonJS starts faster than ES modules, and esbuild still defers whatever is behind an `import()`. */
function sharedOptions(): BuildOptions {
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return {
    absWorkingDir: ROOT,
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    external: [
      ...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
      '@temporalio/*',
      'ajv/dist/ajv.js',
      'ajv/dist/2020.js',
    ],
    // The Telegram library tries `new Request` before each process's first call, which would load all of Node's fetch.
    // Without it, the library buffers its uploads.
    define: { 'import.meta.dirname': '__dirname', Request: 'undefined' },
    // A script that is started from cached code cannot use `import()`, and these versions of Node can require ES modules.
    supported: { 'dynamic-import': false },
    minify: true,
    lineLimit: 200,
    logLevel: 'warning',
  };
}

const escapeNonAscii = (code: string): string =>
  code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Research is large, and every command would pay for it at its start. */
const researchApart: Plugin = {
  name: 'research apart',
  setup(builder) {
    builder.onResolve({ filter: /^\.\/work\.ts$/ }, ({ resolveDir }) =>
      resolveDir.endsWith('executors/research') ? { path: './research.cjs', external: true } : undefined,
    );
  },
};

async function bundleCommand(options: BuildOptions): Promise<void> {
  await build({ ...options, entryPoints: { research: 'executors/research/work.ts' } });
  await build({
    ...options,
    plugins: [researchApart, ...(options.plugins ?? [])],
    entryPoints: { main: 'scripts/cli/main.ts' },
    // The launcher calls this function. To wrap the code there would copy all of it at every start.
    banner: { js: '(function (require, __filename, __dirname) {' },
    footer: { js: '})' },
  });
  // Pure ASCII is read faster, and esbuild leaves regular expressions as they were written.
  const file = resolve(ROOT, options.outdir ?? '', 'main.cjs');
  const code = escapeNonAscii(readFileSync(file, 'utf8'));
  writeFileSync(file, code);
  const define = { ...options.define, BUNDLE_HASH: JSON.stringify(shortHash(code)) };
  await build({ ...options, entryPoints: { loop: 'scripts/cli/launcher.ts' }, define });
}

/** It starts for every sandboxed command, and sandbox-runtime's many files would take most of that time to load. */
async function bundleRunner(options: BuildOptions): Promise<void> {
  const library = '@anthropic-ai/sandbox-runtime';
  await build({
    ...options,
    entryPoints: { runner: 'agents/capabilities/sandbox/runner.ts' },
    external: [],
    // The library finds its helper programs from the place of its own files.
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': 'libraryUrl' },
    banner: {
      js: `const libraryUrl = require('node:url').pathToFileURL(require.resolve('${library}/dist/sandbox/sandbox-manager.js'));`,
    },
  });
}

/** The hooks run in a project's own test runners, and so on whichever version of Node the project uses. */
async function bundleTestHooks({ absWorkingDir, outdir = '', plugins }: BuildOptions): Promise<void> {
  const sources = (names: string[]): string[] => names.map((name) => `executors/shared/test-results/hooks/${name}`);
  const options: BuildOptions = {
    absWorkingDir,
    outdir: join(outdir, 'hooks'),
    plugins,
    bundle: true,
    platform: 'node',
    target: 'node12.17',
    logLevel: 'warning',
  };
  await build({
    ...options,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.dirname': '__dirname' },
    supported: { 'dynamic-import': true },
    loader: { '.py': 'copy' },
    entryPoints: sources(['preload.ts', 'mocha-listener.ts', 'go-test.ts', 'pytest-plugin.py', 'tox-plugin.py']),
  });
  await build({
    ...options,
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    entryPoints: sources(['node-reporter.ts']),
  });
}

/** It runs in the sandbox, which may hide node_modules, so it holds all its libraries. */
async function bundleToolHost(options: BuildOptions): Promise<void> {
  const folder = './agents/capabilities/coding-agents/builtin/host';
  await build({
    ...options,
    external: [],
    alias: { 'node:module': `${folder}/bundled-require.ts` },
    entryPoints: { 'tool-host': `${folder}/main.ts` },
  });
}

/** Tests pass `overrides` to build a changed copy in another folder. */
export async function bundle(overrides: BuildOptions = {}): Promise<void> {
  const options = { ...sharedOptions(), ...overrides };
  await bundleCommand(options);
  await bundleTestHooks(options);
  await bundleRunner(options);
  await bundleToolHost(options);
  await build({
    ...options,
    minify: false,
    entryPoints: {
      'login-keeper': 'agents/capabilities/coding-agents/login-keeper.ts',
      index: 'scripts/library/index.ts',
      killer: 'scripts/cli/drill/killer.ts',
    },
  });
  await build({
    ...options,
    minify: false,
    format: 'esm',
    outExtension: {},
    entryPoints: { workflows: 'scripts/worker/workflows.ts' },
  });
  // The style sheets that the page imports become dashboard.css.
  const page = { dashboard: 'scripts/dashboard/page/main.tsx' };
  await build({ absWorkingDir: ROOT, entryPoints: page, outdir: options.outdir, bundle: true, minify: true });
}

/** The other folders in dist/ belong to the other parts of the build. */
function removeOldBundle(): void {
  rmSync(join(ROOT, 'dist/hooks'), { recursive: true, force: true });
  for (const entry of readdirSync(join(ROOT, 'dist'), { withFileTypes: true })) {
    if (entry.isFile()) rmSync(join(entry.parentPath, entry.name));
  }
}

/** The command's first run writes V8's code cache, so it should be one that goes through all six stages. */
function fillCodeCache(): void {
  const home = mkdtempSync(join(tmpdir(), 'loop-build-'));
  spawnSync(process.execPath, [join(ROOT, 'dist/loop.cjs'), 'run', 'Which prompt is the brief?', '--home', home], {
    cwd: join(ROOT, 'prompts'),
    env: { PATH: process.env.PATH },
  });
  rmSync(home, { recursive: true, force: true });
}

export async function buildBundle(): Promise<void> {
  removeOldBundle();
  await bundle();
  fillCodeCache();
}
