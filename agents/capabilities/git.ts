import {
  FLUSH_SETTINGS,
  type Git,
  type GitBytesResult,
  type GitOptions,
  type GitResult,
} from '../../executors/capabilities/git.ts';
import { runGit } from '../base/git.ts';
import { succeeded } from '../base/programs.ts';
import { MINUTE } from '../base/time.ts';

const SETTINGS = [
  'gc.auto=0',
  'submodule.recurse=false',
  'protocol.ext.allow=never',
  'color.ui=false',
  'apply.whitespace=nowarn',
  'apply.ignoreWhitespace=no',
  ...FLUSH_SETTINGS,
];

/** The owner's settings for their own checkout, which would be wrong for one of ours. */
const IN_CHECKOUTS = [
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'index.sparse=false',
  'core.bare=false',
  'checkout.workers=0',
  // Its index is scratch, and is not worth a flush.
  'core.fsync=objects,pack-metadata,reference',
];

const KEPT_VARIABLES = /^GIT_(SSH|SSL|ASKPASS|CONFIG_(GLOBAL|NOSYSTEM)|EXEC_PATH)/;

/** What a newer git says of the setting that is there for older ones. */
const DEPRECATION = /^.*core\.fsyncObjectFiles is deprecated.*\n?/gim;

export function createGit(): Git {
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_') || KEPT_VARIABLES.test(name)),
    ),
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_REPLACE_OBJECTS: '1',
  };
  const timeoutMs = 10 * MINUTE;
  const plain = (cwd: string, args: string[]): Promise<string> =>
    runGit(args, { cwd, env, timeoutMs }).then(({ stdout }) => stdout.toString());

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
    const keys = drivers.split('\n').filter((key) => key && !key.startsWith('filter.lfs.'));
    return {
      gitDir: gitDir.trim(),
      disabled: keys.map((key) => `${key}=${/(required|driver)$/.test(key) ? 'false' : ''}`),
    };
  }
  const inspected = new Map<string, ReturnType<typeof inspect>>();

  /** Every method goes through this. */
  async function call(
    folder: string,
    args: string[],
    { checkout, input, env: extra }: GitOptions = {},
  ): Promise<GitBytesResult> {
    const inspection = inspected.get(folder) ?? inspect(folder);
    inspected.set(folder, inspection);
    const { gitDir, disabled } = await inspection;
    const settings = [...SETTINGS, ...disabled, ...(checkout ? IN_CHECKOUTS : [])];
    const place = checkout && { GIT_DIR: gitDir, GIT_WORK_TREE: checkout.folder, GIT_INDEX_FILE: checkout.index };
    const result = await runGit(args, {
      settings,
      cwd: checkout?.folder ?? folder,
      env: { ...env, ...extra, ...place },
      input,
      timeoutMs,
    });
    return { ok: succeeded(result), stdout: result.stdout, stderr: result.stderr.replace(DEPRECATION, '') };
  }

  async function attempt(folder: string, args: string[], options?: GitOptions): Promise<GitResult> {
    const result = await call(folder, args, options);
    return { ...result, stdout: result.stdout.toString() };
  }

  async function runForBytes(folder: string, args: string[], options?: GitOptions): Promise<Buffer> {
    const { ok, stdout, stderr } = await call(folder, args, options);
    if (!ok) throw new Error(`git ${args[0]} failed: ${stderr.trim().slice(0, 500)}`);
    return stdout;
  }

  async function run(folder: string, args: string[], options?: GitOptions): Promise<string> {
    const output = await runForBytes(folder, args, options);
    return output.toString().replace(/\n$/, '');
  }

  async function fetch(folder: string, remote: string, refspecs: string[]): Promise<void> {
    await run(folder, ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--refmap=', remote, ...refspecs]);
  }

  return { attempt, run, runForBytes, fetch };
}
