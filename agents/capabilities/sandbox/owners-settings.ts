/** What a sandboxed command is given of the owner's certificates and registries. It is never given a login. */

import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Confined } from '../../../executors/capabilities/sandbox.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import { writeThrough } from '../../base/disk.ts';
import type { CallContext } from '../context.ts';
import type { Findings } from './registries/findings.ts';
import { readRegistries } from './registries/index.ts';
import type { RelaySettings } from './relay.ts';
import { bundleFile, javaTrust, relayAuthority, trustVariables } from './trust.ts';

type Context = Pick<CallContext, 'clock' | 'config' | 'env' | 'scratch'>;

export interface OwnersSettings {
  variables: Record<string, string>;
  javaProperties: Record<string, string>;
  /** The hosts of their registries. */
  hosts: string[];
  read: string[];
  /** It holds the files that the command's HOME starts with. */
  folder?: string;
  /** Absent unless a registry needs a login. */
  relay?: RelaySettings;
}

export const ownersRegistries = (
  { config, env }: Pick<Context, 'config' | 'env'>,
  workspace: string | undefined,
): Findings => readRegistries(env, homedir(), workspace, config.policies.sandbox.mode === 'required');

function writeFolder(files: Record<string, string>, { scratch }: Context): string {
  const folder = scratch.folder();
  for (const [name, content] of Object.entries(files)) writeThrough(join(folder, name), content);
  return folder;
}

function withoutRegistries({ env, scratch }: Context): OwnersSettings {
  const bundle = bundleFile(env, [], '', scratch);
  return {
    variables: bundle ? trustVariables(bundle) : {},
    javaProperties: {},
    hosts: [],
    read: bundle ? [bundle] : [],
  };
}

function withRegistries(context: Context, workspace: string | undefined): OwnersSettings {
  const { config, env, scratch } = context;
  const { urls, logins, variables, files, folders, authorities, hasMavenLogin } = ownersRegistries(context, workspace);
  const isRelayed = logins.length > 0 && config.policies.sandbox.mode === 'required';
  const authority = isRelayed ? relayAuthority(context.clock.now()) : undefined;
  const bundle = bundleFile(env, authorities, authority?.certPem ?? '', scratch);
  const javaProperties = authority && hasMavenLogin ? javaTrust(env, authority, scratch) : {};
  const folder = writeFolder(files, context);
  const packageFolders = folders.filter((path) => !isInside(homedir(), path));
  const trustFiles = [bundle, javaProperties['javax.net.ssl.trustStore']].flatMap((file) => file ?? []);
  return {
    variables: { ...variables, ...(bundle && trustVariables(bundle)) },
    javaProperties,
    hosts: [...new Set(urls.map(({ host }) => host))],
    read: [folder, ...packageFolders, ...trustFiles],
    folder,
    relay: authority && { logins, authority, bundle: bundleFile(env, authorities, '', scratch) },
  };
}

/** The owner's files are read once for all the commands of one call. */
export function createOwnersSettings(context: Context): (job: Confined) => OwnersSettings {
  const known = new Map<string, OwnersSettings>();
  return ({ packageHosts, workspace }) => {
    const key = packageHosts ? `with ${workspace?.path}` : 'without';
    const settings =
      known.get(key) ?? (packageHosts ? withRegistries(context, workspace?.path) : withoutRegistries(context));
    known.set(key, settings);
    return settings;
  };
}
