/** What a command in a project's checkout is given, so that it finds what set-up has installed. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectEnvironment } from '../../capabilities/sandbox.ts';
import type { Checkout } from '../checkout/index.ts';
import { foldersBetween } from '../disk.ts';
import { VIRTUAL_ENVIRONMENT } from '../ecosystems/python.ts';

const NPM_LOCKFILE = /(^|\/)(package-lock|npm-shrinkwrap)\.json$/;

const FIXED_VARIABLES = {
  // The checkout and HOME are separate mounts, so uv would warn that it cannot link between them.
  UV_LINK_MODE: 'copy',
  POETRY_KEYRING_ENABLED: 'false',
  // In CI, Yarn would refuse to write the lockfile of a dependency that an agent adds.
  YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
  YARN_ENABLE_TELEMETRY: 'false',
};

/** The nearest one that set-up has made. One that is committed is not trusted to stand first on PATH. */
function findVirtualEnvironment({ cwd, folder, contents }: Checkout, home: string): string | undefined {
  const isCommitted = [...contents.files.keys()].some((path) => /(^|\/)\.venv(\/|$)/.test(path));
  const inCheckout = isCommitted ? [] : [cwd, ...foldersBetween(folder, cwd), folder];
  const candidates = [...inCheckout, home].map((parent) => join(parent, VIRTUAL_ENVIRONMENT));
  return candidates.find((candidate) => existsSync(join(candidate, 'pyvenv.cfg')));
}

/** For set-up commands. The agent and the checks also get the services, and may be kept from the registries. */
export function variablesOfProject(checkout: Checkout, home: string): Record<string, string> {
  const { env } = checkout.workspace.settings;
  const virtualEnvironment = findVirtualEnvironment(checkout, home);
  const ownTools = [join(home, '.local/bin'), join(home, 'go/bin')];
  if (virtualEnvironment) ownTools.unshift(join(virtualEnvironment, 'bin'));
  const variables: Record<string, string> = { ...FIXED_VARIABLES };
  if (virtualEnvironment) variables.VIRTUAL_ENV = virtualEnvironment;
  // An agent that adds a package must not also give the project its first lockfile.
  const isLocked = [...checkout.contents.files.keys()].some(
    (path) => NPM_LOCKFILE.test(path) || /pnpm-lock/.test(path),
  );
  if (!isLocked) variables.npm_config_package_lock = 'false';
  return { ...variables, ...env, PATH: [...ownTools, env.PATH ?? process.env.PATH].join(':') };
}

export function environmentOfProject(checkout: Checkout, home: string): ProjectEnvironment {
  const { services, registries } = checkout.workspace.settings;
  return { packageHosts: registries !== 'setup', projectVariables: variablesOfProject(checkout, home), services };
}
