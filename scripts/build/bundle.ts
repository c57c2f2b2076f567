import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { shortHash } from '../../agents/base/hashing.ts';

/** Every process loads these, and one file loads much faster than many. Other dependencies load on first use. */
const BUNDLED = [
  'ajv',
  'commander',
  'croner',
  'fastest-levenshtein',
  'node-telegram-bot-api',
  'ignore',
  'stemmer',
  'js-yaml',
  'proper-lockfile',
  'write-file-atomic',
];

/** CommonJS starts faster than ES modules, and esbuild still defers whatever is behind an `import()`. */
function bundleOptions(root: string): BuildOptions {
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return {
    absWorkingDir: root,
    entryPoints: { main: 'scripts/cli/main.ts' },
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

export async function bundle(root: string, overrides: BuildOptions = {}): Promise<void> {
  const options = { ...bundleOptions(root), ...overrides };
  await build(options);
  // Pure ASCII is read faster, and esbuild leaves regular expressions as they were written.
  const file = resolve(root, options.outdir ?? '', 'main.cjs');
  const code = readFileSync(file, 'utf8').replace(
    /[\x80-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  writeFileSync(file, code);
  const hash = shortHash(code);
  const define = { ...options.define, BUNDLE_HASH: JSON.stringify(hash) };
  await build({ ...options, entryPoints: { loop: 'scripts/cli/launcher.ts' }, define });
  await build({
    ...options,
    minify: false,
    entryPoints: {
      runner: 'agents/capabilities/sandbox/runner.ts',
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
  const page = ['main.ts', 'style.css'].map((name) => ({ in: `scripts/dashboard/page/${name}`, out: 'dashboard' }));
  await build({ absWorkingDir: root, entryPoints: page, outdir: options.outdir, bundle: true, minify: true });
}
