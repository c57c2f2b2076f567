/** Puts the hooks where a sandboxed command can reach them, and gives the variables that lead test runners to them. */
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readRegularFile } from './files.ts';
import type { Layout } from './hooks/protocol.ts';
import { shimsFor } from './shims.ts';

/** This file runs from the bundle in dist/, or from its source. */
const BUILT_HOOKS = join(import.meta.dirname.replace(/\/executors\/shared\/test-results$/, '/dist'), 'hooks');
const ENTRY_POINTS = '[pytest11]\nfileloop = fileloop_pytest\n[tox]\nfileloop = fileloop_tox\n';
const COMMAND_FILES = ['Makefile', 'makefile', 'GNUmakefile', 'justfile'];

interface Check {
  command: string;
  cwd: string;
  /** The owner's variables. */
  env: Readonly<Record<string, string>>;
}

/** pytest and tox load the plugins that any package on PYTHONPATH declares. */
function installPythonPlugins({ python }: Layout): void {
  const metadata = join(python, 'fileloop-1.dist-info');
  mkdirSync(metadata, { recursive: true });
  writeFileSync(join(metadata, 'METADATA'), 'Metadata-Version: 2.1\nName: fileloop\nVersion: 1\n');
  writeFileSync(join(metadata, 'entry_points.txt'), ENTRY_POINTS);
  copyFileSync(join(BUILT_HOOKS, 'pytest-plugin.py'), join(python, 'fileloop_pytest.py'));
  copyFileSync(join(BUILT_HOOKS, 'tox-plugin.py'), join(python, 'fileloop_tox.py'));
}

/** A program that is not installed gets no shim, so that `command -v` still tells the truth. */
function installShims(layout: Layout, path: string, cwd: string): void {
  const folders = path.split(':').map((folder) => resolve(cwd, folder));
  for (const [program, script] of shimsFor(layout)) {
    const isInstalled = folders.some((folder) => existsSync(join(folder, program)));
    if (isInstalled) writeFileSync(join(layout.shims, program), script, { mode: 0o755 });
  }
}

/** `PYTHONPATH ?= src` and `PYTHONPATH=$PYTHONPATH:src` mean something else once the variable is set. */
function mentionsPythonPath({ command, cwd }: Check): boolean {
  const texts = [command, ...COMMAND_FILES.map((name) => readRegularFile(join(cwd, name)))];
  return texts.some((text) => text?.includes('PYTHONPATH'));
}

/** Returns the variables to run the check with. There are none if the hooks have not been built. */
export function installHooks(layout: Layout, check: Check): Record<string, string> {
  const path = check.env.PATH ?? process.env.PATH;
  if (!path || !existsSync(BUILT_HOOKS)) return {};
  for (const folder of [layout.hooks, layout.shims, layout.reports]) mkdirSync(folder);
  for (const name of readdirSync(BUILT_HOOKS)) copyFileSync(join(BUILT_HOOKS, name), join(layout.hooks, name));
  installPythonPlugins(layout);
  installShims(layout, path, check.cwd);
  const env: Record<string, string> = { PATH: `${layout.shims}:${path}` };
  // A virtual environment's Python is started without a shim.
  if (!mentionsPythonPath(check)) env.PYTHONPATH = [check.env.PYTHONPATH, layout.python].filter(Boolean).join(':');
  return env;
}
