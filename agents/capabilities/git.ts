import type { Git, GitOptions, GitResult } from '../../executors/capabilities/git.ts';
import { MINUTE } from '../time.ts';
import { runProgram } from './programs.ts';

const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.quotePath=false',
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
  'protocol.ext.allow=never',
  'color.ui=false',
];

/** The owner's settings for their own checkout, which would be wrong for one of ours. */
const IN_CHECKOUTS = [
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'index.sparse=false',
  'core.bare=false',
  'checkout.workers=0',
];

const KEPT_VARIABLES = /^GIT_(SSH|SSL|ASKPASS|CONFIG_(GLOBAL|NOSYSTEM)|EXEC_PATH)/;

export function createGit(): Git {
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_') || KEPT_VARIABLES.test(name)),
    ),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_REPLACE_OBJECTS: '1',
  };
  const plain = (cwd: string, args: string[], extra = {}, input?: string | Buffer): Promise<GitResult> =>
    runProgram('git', args, { cwd, env: { ...env, ...extra }, input, timeout: 10 * MINUTE });

  /** A tree's .gitattributes can choose any configured filter or driver, and that may be a script in the tree. */
  async function inspect(folder: string): Promise<{ gitDir: string; disabled: string[] }> {
    const [gitDir, drivers] = await Promise.all([
      plain(folder, ['rev-parse', '--absolute-git-dir']),
      plain(folder, [
        'config',
        '--name-only',
        '--get-regexp',
        '^(filter\\..*\\.(clean|smudge|process|required)|merge\\..*\\.driver)$',
      ]),
    ]);
    const keys = drivers.stdout.split('\n').filter((key) => key && !key.startsWith('filter.lfs.'));
    return {
      gitDir: gitDir.stdout.trim(),
      disabled: keys.map((key) => `${key}=${/(required|driver)$/.test(key) ? 'false' : ''}`),
    };
  }
  const inspected = new Map<string, ReturnType<typeof inspect>>();

  async function attempt(
    folder: string,
    args: string[],
    { checkout, input, env: extra }: GitOptions = {},
  ): Promise<GitResult> {
    const inspection = inspected.get(folder) ?? inspect(folder);
    inspected.set(folder, inspection);
    const { gitDir, disabled } = await inspection;
    const settings = [...SETTINGS, ...disabled, ...(checkout ? IN_CHECKOUTS : [])].flatMap((setting) => [
      '-c',
      setting,
    ]);
    const place = checkout && { GIT_DIR: gitDir, GIT_WORK_TREE: checkout.folder, GIT_INDEX_FILE: checkout.index };
    return plain(checkout?.folder ?? folder, [...settings, ...args], { ...extra, ...place }, input);
  }

  async function run(folder: string, args: string[], options?: GitOptions): Promise<string> {
    const { ok, stdout, stderr } = await attempt(folder, args, options);
    if (!ok) throw new Error(`git ${args[0]} failed: ${stderr.trim().slice(0, 500)}`);
    return stdout.replace(/\n$/, '');
  }

  async function fetch(folder: string, remote: string, refspecs: string[]): Promise<void> {
    await run(folder, ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--refmap=', remote, ...refspecs]);
  }

  return { attempt, run, fetch };
}
