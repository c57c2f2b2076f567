/** Decides which files a sandboxed command may read and write, which hosts it may reach, and its environment. */

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import type { Confined } from '../../../executors/capabilities/sandbox.ts';
import { namesIn } from '../../base/disk.ts';
import { absolutePath, PACKAGE } from '../../base/paths.ts';
import { proxyVariables } from '../../base/proxy-settings.ts';
import type { CallContext } from '../context.ts';
import { isSecret } from '../secret-files.ts';
import { DOWNLOAD_HOSTS, REGISTRY_HOSTS, routeLocalHosts } from './hosts.ts';
import type { OwnersSettings } from './owners-settings.ts';
import { writeScript } from './script.ts';
import { toolchains } from './toolchains.ts';
import { inheritedVariables, javaOptions, UNATTENDED } from './variables.ts';
import { decideVisibility, userHomes, type Visibility } from './visibility.ts';

export type PolicyContext = Pick<CallContext, 'home' | 'config' | 'env'>;

/** The circumstances of one command. */
export interface Setting {
  /** The scratch folders that the command gets as HOME and TMPDIR. */
  home: string;
  temp: string;
  platform: NodeJS.Platform;
  owners: OwnersSettings;
}

export interface SandboxPolicy {
  /** Null if the sandbox is off. */
  config: SandboxRuntimeConfig | null;
  env: Record<string, string>;
  script: string;
  hides: Visibility['hides'];
}

/** sandbox-runtime runs helper programs from this folder inside the sandbox. */
export const runtimeFiles = (): string =>
  join(dirname(createRequire(join(PACKAGE, 'dist/')).resolve('@anthropic-ai/sandbox-runtime')), '../vendor');

function allowedHosts({ config }: PolicyContext, job: Confined, { owners }: Setting): string[] {
  return [
    ...config.policies.sandbox.allow_hosts,
    ...(job.workspace?.settings.allow_hosts ?? []),
    ...(job.hosts ?? []),
    ...(job.packageHosts ? [...REGISTRY_HOSTS, ...owners.hosts] : []),
    ...(job.downloadHosts ? DOWNLOAD_HOSTS : []),
  ];
}

/** What macOS forbids unless it is named. Linux gives a command a network of its own, and needs none of it. */
function macExceptions(job: Confined, ownSockets: string[]): Partial<SandboxRuntimeConfig['network']> {
  const { allow_loopback, services = {} } = job.workspace?.settings ?? {};
  return {
    allowUnixSockets: ownSockets,
    allowLocalBinding: allow_loopback ?? Object.keys(services).length > 0,
    // Programs in Rust, such as Codex and uv, ask it for the system's proxy, and panic if they cannot.
    allowMachLookup: ['com.apple.SystemConfiguration.configd'],
  };
}

function variablesFor(context: PolicyContext, job: Confined, { home, temp, owners }: Setting): Record<string, string> {
  const isOff = context.config.policies.sandbox.mode === 'off';
  const variables: Record<string, string> = {
    ...inheritedVariables(context.env),
    ...(isOff && proxyVariables(context.env)),
    ...UNATTENDED,
    // A project may have tests of its own colours, which this would fail.
    ...(!job.projectVariables && { NO_COLOR: '1' }),
    ...owners.variables,
    ...job.workspace?.settings.env,
    ...job.projectVariables,
    ...job.env,
    HOME: home,
    TMPDIR: temp,
    // Claude Code ignores TMPDIR on macOS.
    CLAUDE_CODE_TMPDIR: temp,
  };
  const java = [javaOptions(home, temp, owners.javaProperties), variables.JAVA_TOOL_OPTIONS];
  return { ...variables, JAVA_TOOL_OPTIONS: java.filter(Boolean).join(' ') };
}

export function sandboxPolicyFor(context: PolicyContext, job: Confined, setting: Setting): SandboxPolicy {
  const { home, temp, platform, owners } = setting;
  const { workspace, cwd } = job;
  const { mode, unix_sockets, in_container } = context.config.policies.sandbox;
  const tools = userHomes().map((userHome) => toolchains(userHome, process.env, job.command.slice(0, 1)));
  const { PATH = '', ...variables } = { ...tools[0]?.env, ...variablesFor(context, job, setting) };
  const env = { ...variables, PATH: process.env.PATH ?? '' };
  const settingsFolder = owners.folder;
  if (mode === 'off') {
    const script = writeScript(job, { hasOwnNetwork: false, forwarded: [], variables: { PATH }, settingsFolder });
    return { config: null, env, script, hides: () => false };
  }

  const write = [...(job.write ?? []), ...(job.outbox ? [job.outbox] : []), home, temp];
  const allowedByOwner = workspace?.settings.allow_read.map((path) => absolutePath(path, workspace.path)) ?? [];
  const ownRead = [runtimeFiles(), join(context.home, 'prompts/skills'), ...owners.read];
  const { denyRead, allowRead, hides, reachable } = decideVisibility({
    platform,
    loopHome: context.home,
    workspace: workspace?.path,
    cwd,
    read: [...(job.read ?? []), ...tools.flatMap(({ read }) => read), ...allowedByOwner, ...ownRead],
    write,
    temp,
    secrets: job.write?.length
      ? []
      : namesIn(cwd)
          .map((name) => join(cwd, name))
          .filter(isSecret),
    mentions: [...job.command, ...Object.values(variables), JSON.stringify(job.services ?? {})],
  });

  const isMac = platform === 'darwin';
  const allowedDomains = allowedHosts(context, job, setting);
  const exceptions = isMac ? macExceptions(job, unix_sockets ? write : []) : { allowAllUnixSockets: unix_sockets };
  const { forwarded, direct } = routeLocalHosts(allowedDomains, platform);
  const inside = { PATH: PATH.split(':').map(reachable).join(':'), NO_PROXY: direct, no_proxy: direct };
  return {
    config: {
      network: { allowedDomains, deniedDomains: [], ...exceptions },
      filesystem: { denyRead, allowRead, allowWrite: write, denyWrite: ['/tmp/claude'] },
      enableWeakerNestedSandbox: in_container,
      // On macOS, Go checks a certificate by asking the system's trust service.
      enableWeakerNetworkIsolation: isMac && Boolean(job.packageHosts),
    },
    env,
    script: writeScript(job, { hasOwnNetwork: !isMac, forwarded, variables: inside, settingsFolder }),
    hides,
  };
}
