/** Runs git in the owner's repositories, in such a way that no file in a tree can make it run a program. */

import {
  FLUSH_SETTINGS,
  type Git,
  type GitBytesResult,
  type GitOptions,
  type GitResult,
} from '../../executors/capabilities/git.ts';
import { certificateBundleFile } from '../base/certificates.ts';
import { runGit } from '../base/git.ts';
import { type Env, succeeded } from '../base/programs.ts';
import { proxyVariables } from '../base/proxy-settings.ts';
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

/** For a temporary checkout. These override settings that the owner may have made for their own working tree. */
const CHECKOUT_SETTINGS = [
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'index.sparse=false',
  'core.bare=false',
  'checkout.workers=0',
  // The index is left out: it is temporary, and need not survive a crash.
  'core.fsync=objects,pack-metadata,reference',
];

/** Any other GIT_ variable is dropped, since it could point git at another repository or index. */
const KEPT_VARIABLES = /^GIT_(SSH|SSL|ASKPASS|CONFIG_(GLOBAL|NOSYSTEM)|EXEC_PATH)/;

/** A newer git prints this warning about one of `FLUSH_SETTINGS`, which older ones need. */
const DEPRECATION = /^.*core\.fsyncObjectFiles is deprecated.*\n?/gim;

const TIMEOUT_MS = 10 * MINUTE;
const DRIVER_KEYS = '^(filter\\..*\\.(clean|smudge|process|required)|merge\\..*\\.driver)$';
const CERTIFICATE_KEYS = '^http\\.(.*\\.)?sslca(info|path)$';

interface Repository {
  gitDir: string;
  /** Settings that turn off each configured filter and merge driver, except git-lfs. */
  disabledDrivers: string[];
  /** The certificates to trust, unless the owner has named some to git itself. */
  certificateFile?: string;
}

function gitEnv(env: Env): Env {
  const kept = Object.entries(env).filter(([name]) => !name.startsWith('GIT_') || KEPT_VARIABLES.test(name));
  return { ...Object.fromEntries(kept), ...proxyVariables(env), GIT_TERMINAL_PROMPT: '0', GIT_NO_REPLACE_OBJECTS: '1' };
}

/** A tree's .gitattributes can choose any configured filter or driver, and that may be a script in the tree. */
function disableDriver(key: string): string {
  const value = /(required|driver)$/.test(key) ? 'false' : '';
  return `${key}=${value}`;
}

async function inspectRepository(folder: string, env: Env): Promise<Repository> {
  const options = { cwd: folder, env, timeoutMs: TIMEOUT_MS };
  const [location, configured] = await Promise.all([
    runGit(['rev-parse', '--absolute-git-dir'], options),
    runGit(['config', '--name-only', '--get-regexp', `${DRIVER_KEYS}|${CERTIFICATE_KEYS}`], options),
  ]);
  const keys = configured.stdout.toString().split('\n');
  const drivers = keys.filter((key) => /^(filter|merge)\./.test(key) && !key.startsWith('filter.lfs.'));
  const hasOwnCertificates = env.GIT_SSL_CAINFO || env.GIT_SSL_CAPATH || keys.some((key) => key.startsWith('http.'));
  return {
    gitDir: location.stdout.toString().trim(),
    disabledDrivers: drivers.map(disableDriver),
    certificateFile: hasOwnCertificates ? undefined : certificateBundleFile(env),
  };
}

/** `ownersEnv` should include the home's .env wherever git may reach a remote or sign. */
export function createGit(ownersEnv: Env = process.env): Git {
  const baseEnv = gitEnv(ownersEnv);
  const repositories = new Map<string, Promise<Repository>>();

  function repositoryAt(folder: string): Promise<Repository> {
    const repository = repositories.get(folder) ?? inspectRepository(folder, baseEnv);
    repositories.set(folder, repository);
    return repository;
  }

  async function attemptForBytes(folder: string, args: string[], options: GitOptions = {}): Promise<GitBytesResult> {
    const { checkout, input, timeoutMs = TIMEOUT_MS } = options;
    const { gitDir, disabledDrivers, certificateFile } = await repositoryAt(folder);
    const settings = [...SETTINGS, ...disabledDrivers];
    const env = { ...baseEnv, ...options.env };
    if (certificateFile) env.GIT_SSL_CAINFO = certificateFile;
    if (checkout) {
      settings.push(...CHECKOUT_SETTINGS);
      env.GIT_DIR = gitDir;
      env.GIT_WORK_TREE = checkout.folder;
      env.GIT_INDEX_FILE = checkout.index;
    }
    const cwd = checkout?.folder ?? folder;
    const ownSession = options.timeoutMs !== undefined;
    const result = await runGit(args, { settings, cwd, env, input, timeoutMs, ownSession });
    const stderr = result.stderr.replace(DEPRECATION, '');
    return { ok: succeeded(result), interrupted: result.exitCode === null, stdout: result.stdout, stderr };
  }

  async function attempt(folder: string, args: string[], options?: GitOptions): Promise<GitResult> {
    const result = await attemptForBytes(folder, args, options);
    return { ...result, stdout: result.stdout.toString() };
  }

  async function runForBytes(folder: string, args: string[], options?: GitOptions): Promise<Buffer> {
    const { ok, stdout, stderr } = await attemptForBytes(folder, args, options);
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
