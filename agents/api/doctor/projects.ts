/** What work on repositories depends on: git, the way to the network, and the cache. */

import { findOldGit } from '../../../executors/shared/git-version.ts';
import { accessTimesShowReads } from '../../../executors/shared/set-up/reads.ts';
import type { Finding } from '../../../schemas/index.ts';
import { unusableBundles } from '../../base/certificates.ts';
import { messageOf } from '../../base/errors.ts';
import { findProgram } from '../../base/programs.ts';
import { proxyFor } from '../../base/proxy-settings.ts';
import { cacheRoot, lastingRoot } from '../../base/scratch.ts';
import { cacheBytes, GIGABYTE } from '../../capabilities/cache/slots.ts';
import { createGit } from '../../capabilities/git.ts';
import type { Settings } from '../../runtime/settings.ts';
import { advice, fine, problem } from './findings.ts';

const describeSize = (bytes: number): string =>
  bytes < GIGABYTE ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / GIGABYTE).toFixed(1)} GB`;

function checkCache({ config }: Settings): Finding[] {
  const size = `${describeSize(cacheBytes())} of at most ${config.policies.retention.cache_gb} GB`;
  const findings = [fine('cache', `Packages and builds take ${size}, in ${cacheRoot()}.`)];
  if (process.platform === 'linux' && !accessTimesShowReads(lastingRoot())) {
    const message = 'Its disk does not show which files are read, so a `setup` of your own runs again for each change.';
    findings.push(
      advice('cache', message, 'If that is slow, set TMPDIR to a folder on ext4 that is not mounted noatime.'),
    );
  }
  return findings;
}

function checkCacheOrSayWhyNot(settings: Settings): Finding[] {
  try {
    return checkCache(settings);
  } catch (error) {
    return [
      problem('cache', {
        message: `It cannot be used: ${messageOf(error)}`,
        hint: 'Set TMPDIR to a folder of your own.',
      }),
    ];
  }
}

function checkNetwork({ env }: Settings): Finding[] {
  const hint = 'Correct it in your shell, or in the home’s .env.';
  const findings = unusableBundles(env).map((clause) => problem('network', { message: `${clause}.`, hint }));
  try {
    const proxy = proxyFor(new URL('https://registry.npmjs.org'), env);
    if (proxy?.url.protocol.startsWith('socks')) {
      const message = 'The sandbox cannot use a SOCKS proxy, so agents and set-up connect directly.';
      findings.push(advice('network', message, 'If they must not, set HTTPS_PROXY to an HTTP proxy.'));
    }
  } catch (error) {
    findings.push(problem('network', { message: `${messageOf(error)}.`, hint }));
  }
  return findings;
}

export async function checkProjects(settings: Settings): Promise<Finding[]> {
  const { home, env } = settings;
  const oldGit = findProgram('git', env.PATH) ? await findOldGit(home, createGit(env)) : null;
  return [...(oldGit ? [problem('git', oldGit)] : []), ...checkNetwork(settings), ...checkCacheOrSayWhyNot(settings)];
}
