/** GitHub's API, reached through the gh program and the owner's login to it. */

import type { Forge } from '../../executors/capabilities/forge.ts';
import { failed, needsSetup, Setback } from '../../executors/contract.ts';
import type { Blocked, Failed } from '../../schemas/index.ts';
import { certificateBundleFile } from '../base/certificates.ts';
import type { Env } from '../base/programs.ts';
import { findProgram, runProgram, succeeded } from '../base/programs.ts';
import { proxyVariables } from '../base/proxy-settings.ts';
import { oneLine } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';

const NO_GH = needsSetup('GitHub is reached through gh, which is not on PATH.', 'Install gh, and run `gh auth login`.');
const UNATTENDED = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' };

function explainFailure(folder: string, path: string, stderr: string): Blocked | Failed {
  if (/HTTP 401|gh auth login|no git remotes/.test(stderr)) {
    const hint = 'Run `gh auth login` there, or put GH_TOKEN in the home’s .env.';
    return needsSetup(`gh cannot be used in ${folder}: ${oneLine(stderr, 200)}`, hint);
  }
  const message = `gh could not reach ${path}: ${oneLine(stderr, 300)}`;
  return failed({ code: 'forge', message, retryable: !/HTTP (404|410|422)/.test(stderr) });
}

export function createForge(env: Env, signal?: AbortSignal): Forge {
  return {
    async api(folder, path, body) {
      if (!findProgram('gh', env.PATH)) throw new Setback(NO_GH);
      const args = ['api', path];
      if (body) args.push('--method', 'POST', '--input', '-');
      const result = await runProgram('gh', args, {
        cwd: folder,
        env: { ...env, ...proxyVariables(env), SSL_CERT_FILE: certificateBundleFile(env), ...UNATTENDED },
        input: body && JSON.stringify(body),
        timeoutMs: MINUTE,
        signal,
      });
      if (!succeeded(result)) throw new Setback(explainFailure(folder, path, result.stderr));
      return JSON.parse(result.stdout.toString());
    },
  };
}
