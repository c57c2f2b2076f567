/** A repository's remotes, and which hosted repositories they are. */
import type { Git } from '../capabilities/git.ts';

interface Remote {
  name: string;
  url: string;
}

/** Captures what comes before OWNER/NAME, and then that, from a URL or an scp-like address. */
const HOSTED = /^((?:https?|ssh|git):\/\/[^/]+\/|[^/:]+:\/?)([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;

/** OWNER/NAME. Undefined for an address of another form, such as a folder. */
export const repositoryAt = (url: string): string | undefined => HOSTED.exec(url)?.[2];

/** The address of another repository on the same host, by the same protocol. */
export function addressBeside(url: string, repository: string): string | undefined {
  const host = HOSTED.exec(url)?.[1];
  return host && `${host}${repository}.git`;
}

/** Each has its address as it is configured, before any `insteadOf`. */
export async function listRemotes(folder: string, git: Git): Promise<Remote[]> {
  const { stdout } = await git.attempt(folder, ['config', '-z', '--get-regexp', '^remote\\..*\\.url$']);
  return stdout
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const [key = '', url = ''] = entry.split('\n');
      return { name: key.slice('remote.'.length, -'.url'.length), url };
    });
}

/** Where a push goes. `remote` is a remote's name, or an address. */
export async function pushAddressOf(folder: string, remote: string, git: Git): Promise<string> {
  return remote.includes(':') ? remote : git.run(folder, ['remote', 'get-url', '--push', remote]);
}

/** Empty if the remote has no such ref. */
export async function tipOnRemote(folder: string, remote: string, ref: string, git: Git): Promise<string> {
  const listing = await git.run(folder, ['ls-remote', remote, ref]);
  // The name is taken as a pattern, which also matches the end of a longer one.
  const line = listing.split('\n').find((each) => each.endsWith(`\t${ref}`));
  return line?.split('\t')[0] ?? '';
}

export const withoutLogin = (url: string): string => url.replace(/\/\/[^/@]*@/, '//');
