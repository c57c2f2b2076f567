/** Decides which files a sandboxed command may read and write, which hosts it may reach, and its environment. */

import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import type { Confined } from '../../../executors/capabilities/sandbox.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import { namesIn } from '../../base/disk.ts';
import { absolutePath, PACKAGE, privatePaths } from '../../base/paths.ts';
import { scratchRoot } from '../../base/scratch.ts';
import type { CallContext } from '../context.ts';
import { isSecret } from '../secret-files.ts';
import { toolchains } from './toolchains.ts';

/** The package registries, which set-up commands may reach. */
const PACKAGE_HOSTS = [
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'repo.yarnpkg.com',
  'nodejs.org',
  'pypi.org',
  'files.pythonhosted.org',
  'proxy.golang.org',
  'sum.golang.org',
  'crates.io',
  '*.crates.io',
  'rubygems.org',
  '*.rubygems.org',
  'repo.maven.apache.org',
  'repo1.maven.org',
  'codeload.github.com',
  'objects.githubusercontent.com',
];

/** These describe the machine, and hold no secret. */
const INHERITED_VARIABLES =
  /^(PATH|LANG|LC_ALL|TZ|USER|LOGNAME|JAVA_HOME|GOROOT|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT)$/;

/** These keep programs from prompting, colouring their output and checking for updates. */
const UNATTENDED = {
  CI: '1',
  NO_COLOR: '1',
  TERM: 'dumb',
  npm_config_update_notifier: 'false',
  npm_config_fund: 'false',
  npm_config_audit: 'false',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
};

export interface SandboxPolicy {
  config: SandboxRuntimeConfig;
  env: Record<string, string>;
  /** Whether a path exists, and cannot be seen from inside. */
  hides(path: string): boolean;
}

const existingRealPaths = (paths: string[]): string[] => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path))),
];

const inheritedEnv = (): Record<string, string> =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => INHERITED_VARIABLES.test(name)) as [string, string][],
  );

/** `home` and `temp` are the scratch folders that the command gets as HOME and TMPDIR. */
export function sandboxPolicyFor(
  { home: loopHome, config }: Pick<CallContext, 'home' | 'config'>,
  job: Confined,
  { home, temp }: { home: string; temp: string },
): SandboxPolicy {
  const settings = job.workspace?.settings;
  const [userHome = '/'] = existingRealPaths([homedir()]);
  const tools = toolchains(userHome, process.env, job.command.slice(0, 1));
  // HOME may have been changed, so the home folder in the user's account record is hidden as well.
  const accountHome = tolerating(['ERR_SYSTEM_ERROR'], () => userInfo().homedir) ?? userHome;
  const accountTools =
    accountHome === userHome ? [] : toolchains(accountHome, process.env, job.command.slice(0, 1)).read;

  const hiddenFolders = existingRealPaths([
    userHome,
    accountHome,
    scratchRoot(),
    '/run/user',
    '/run/secrets',
    job.workspace?.path ?? userHome,
  ]).filter((path) => path !== '/' && path !== job.cwd);
  const write = [...(job.write ?? []), ...(job.outbox ? [job.outbox] : []), home, temp];
  const secretsInCwd = job.write?.length
    ? []
    : namesIn(job.cwd)
        .map((name) => join(job.cwd, name))
        .filter(isSecret);
  const secrets = existingRealPaths([
    ...privatePaths(loopHome),
    ...secretsInCwd,
    ...['.ssh', '.aws', '.gnupg', '.config/gh'].map((name) => join(userHome, name)),
  ]);
  // sandbox-runtime runs helper programs from this folder inside the sandbox.
  const runtimeFiles = join(
    dirname(createRequire(join(PACKAGE, 'dist/')).resolve('@anthropic-ai/sandbox-runtime')),
    '../vendor',
  );
  const allowedByOwner = (settings?.allow_read ?? []).map((path) =>
    absolutePath(path, job.workspace?.path ?? loopHome),
  );
  const wanted = [
    job.cwd,
    ...(job.read ?? []),
    ...tools.read,
    ...accountTools,
    ...allowedByOwner,
    runtimeFiles,
    join(loopHome, 'prompts/skills'),
  ].filter((path) => existsSync(path));
  // What is outside the hidden folders can be read anyway, so only the exceptions within them are listed.
  const read = [...new Set([...wanted, ...existingRealPaths(wanted)])].filter(
    (path) =>
      hiddenFolders.some((folder) => isInside(path, folder)) && !secrets.some((secret) => isInside(path, secret)),
  );

  const hosts = [
    ...config.policies.sandbox.allow_hosts,
    ...(settings?.allow_hosts ?? []),
    ...(job.hosts ?? []),
    ...(job.packageHosts ? PACKAGE_HOSTS : []),
  ];

  return {
    config: {
      network: { allowedDomains: hosts, deniedDomains: [] },
      filesystem: {
        denyRead: [...hiddenFolders, ...secrets],
        allowRead: read,
        allowWrite: write,
        denyWrite: ['/tmp/claude'],
      },
    },
    env: { ...inheritedEnv(), ...UNATTENDED, ...tools.env, ...settings?.env, ...job.env, HOME: home, TMPDIR: temp },
    hides: (path) =>
      existsSync(path) &&
      hiddenFolders.some((folder) => isInside(path, folder)) &&
      ![...read, ...write].some((shown) => isInside(path, shown) || isInside(shown, path)),
  };
}
