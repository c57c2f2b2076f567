/** What a command may see, change and reach. */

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
import type { Runtime } from '../../runtime/runtime.ts';
import { isSecret } from '../files.ts';
import { toolchains } from './toolchains.ts';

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
const INHERITED =
  /^(PATH|LANG|LC_ALL|TZ|USER|LOGNAME|JAVA_HOME|GOROOT|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT)$/;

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

const real = (paths: string[]): string[] => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path))),
];

const inheritedEnv = (): Record<string, string> =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)) as [string, string][]);

export function sandboxPolicyFor(
  { home: loopHome, config }: Runtime,
  job: Confined,
  { home, temp }: { home: string; temp: string },
): SandboxPolicy {
  const settings = job.workspace?.settings;
  const [userHome = '/'] = real([homedir()]);
  const tools = toolchains(userHome, process.env, job.command.slice(0, 1));
  const accountHome = tolerating(['ERR_SYSTEM_ERROR'], () => userInfo().homedir) ?? userHome;
  const accountTools =
    accountHome === userHome ? [] : toolchains(accountHome, process.env, job.command.slice(0, 1)).read;

  const areas = real([
    userHome,
    accountHome,
    scratchRoot(),
    '/run/user',
    '/run/secrets',
    job.workspace?.path ?? userHome,
  ]).filter((path) => path !== '/' && path !== job.cwd);
  const write = [...(job.write ?? []), home, temp];
  const secretsHere = job.write?.length
    ? []
    : namesIn(job.cwd)
        .map((name) => join(job.cwd, name))
        .filter(isSecret);
  const secrets = real([
    ...privatePaths(loopHome),
    ...secretsHere,
    ...['.ssh', '.aws', '.gnupg', '.config/gh'].map((name) => join(userHome, name)),
  ]);
  const runtimeFiles = join(
    dirname(createRequire(join(PACKAGE, 'dist/')).resolve('@anthropic-ai/sandbox-runtime')),
    '../vendor',
  );
  const owners = (settings?.allow_read ?? []).map((path) => absolutePath(path, job.workspace?.path ?? loopHome));
  const wanted = [
    job.cwd,
    ...(job.read ?? []),
    ...tools.read,
    ...accountTools,
    ...owners,
    runtimeFiles,
    join(loopHome, 'prompts/skills'),
  ].filter((path) => existsSync(path));
  const read = [...new Set([...wanted, ...real(wanted)])].filter(
    (path) => areas.some((area) => isInside(path, area)) && !secrets.some((secret) => isInside(path, secret)),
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
      filesystem: { denyRead: [...areas, ...secrets], allowRead: read, allowWrite: write, denyWrite: ['/tmp/claude'] },
    },
    env: { ...inheritedEnv(), ...UNATTENDED, ...tools.env, ...settings?.env, ...job.env, HOME: home, TMPDIR: temp },
    hides: (path) =>
      existsSync(path) &&
      areas.some((area) => isInside(path, area)) &&
      ![...read, ...write].some((shown) => isInside(path, shown) || isInside(shown, path)),
  };
}
