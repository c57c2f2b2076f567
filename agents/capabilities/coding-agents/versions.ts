/** Which version of an agent's program is installed, beside the one that the tests run. */

import type { Tools } from '../../../executors/contract.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { SECOND } from '../../base/time.ts';
import type { CallContext } from '../context.ts';
import { commandOf, programFiles } from './job.ts';
import { profileOf } from './profile.ts';

export interface AgentVersions {
  program: string;
  tested: string;
  /** Undefined if the program did not say. */
  installed?: string;
}

/** It asks the program in the sandbox, with no login and no network. Undefined for a kind that has no tested version. */
export async function agentVersions(
  { sandbox, scratch }: Tools<'sandbox' | 'scratch'>,
  settings: Pick<CallContext, 'home' | 'env'>,
  config: AgentConfig,
): Promise<AgentVersions | undefined> {
  const profile = profileOf(config, settings.env);
  const tested = profile?.adapter.testedVersion;
  if (!profile || !tested) return undefined;
  const { exitCode, stdout } = await sandbox.run({
    command: [...commandOf(profile.adapter, config, settings.home), '--version'],
    cwd: scratch.folder(),
    read: programFiles(settings, profile),
    timeoutMs: 20 * SECOND,
  });
  const installed = exitCode ? undefined : /\d{1,9}\.\d{1,9}\.\d{1,9}/.exec(stdout)?.[0];
  return { program: profile.adapter.program, tested, installed };
}
