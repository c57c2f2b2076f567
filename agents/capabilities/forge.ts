import type { Forge } from '../../executors/capabilities/forge.ts';
import { failed, needsSetup, Setback } from '../../executors/contract.ts';
import type { Env } from '../base/programs.ts';
import { findProgram, runProgram, succeeded } from '../base/programs.ts';
import { oneLine } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';

export function createForge(env: Env, signal?: AbortSignal): Forge {
  return {
    async api(folder, path, body) {
      if (!findProgram('gh', env.PATH))
        throw new Setback(
          needsSetup('GitHub is reached through gh, which is not on PATH.', 'Install gh, and run `gh auth login`.'),
        );
      const args = ['api', path, ...(body ? ['--method', 'POST', '--input', '-'] : [])];
      const quiet = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' };
      const result = await runProgram('gh', args, {
        cwd: folder,
        env: { ...env, ...quiet },
        input: body && JSON.stringify(body),
        timeoutMs: MINUTE,
        signal,
      });
      if (succeeded(result)) return JSON.parse(result.stdout.toString());
      const { stderr } = result;
      const message = `gh could not reach ${path}: ${oneLine(stderr, 300)}`;
      if (/HTTP 401|gh auth login|no git remotes/.test(stderr)) {
        throw new Setback(
          needsSetup(
            `gh cannot be used in ${folder}: ${oneLine(stderr, 200)}`,
            'Run `gh auth login` there, or put GH_TOKEN in the home’s .env.',
          ),
        );
      }
      throw new Setback(failed({ code: 'forge', message, retryable: !/HTTP (404|410|422)/.test(stderr) }));
    },
  };
}
