/** One run of set-up and the checks, on one checkout. */
import type { Blocked } from '../../schemas/index.ts';
import type { Finished } from '../capabilities/sandbox.ts';
import { needsSetup } from '../contract.ts';
import { endOf } from './check.ts';
import type { Checkout } from './checkout.ts';

export interface Ran {
  stage: 'setup' | 'check';
  command: string;
  failures: number;
  /** A run that failed, if any did. */
  finished: Finished;
}

export interface Trial {
  ran: Ran[];
  passed: boolean;
}

export async function runTrial(checkout: Checkout, setup: string[], checks: string[], repeat = 1): Promise<Trial> {
  const ran: Ran[] = [];
  const run = async (stage: Ran['stage'], command: string, times: number): Promise<void> => {
    let [failures, kept]: [number, Finished?] = [0];
    for (let time = 0; time < times; time++) {
      const finished = await checkout.shell(command, { packageHosts: stage === 'setup' });
      if (finished.exitCode) failures++;
      if (!kept?.exitCode) kept = { ...finished, output: finished.output.replaceAll(`${checkout.folder}/`, '') };
    }
    ran.push({ stage, command, failures, finished: kept as Finished });
  };
  for (const command of setup) {
    await run('setup', command, 1);
    if (ran.at(-1)?.failures) return { ran, passed: false };
  }
  for (const command of checks) await run('check', command, repeat);
  return { ran, passed: ran.every(({ failures }) => !failures) };
}

export const failingChecks = ({ ran }: Trial): Ran[] =>
  ran.filter(({ stage, failures }) => stage === 'check' && failures);

/** The checks that failed and their output, which name the runner and the tests. */
export const cluesIn = (trial: Trial): string =>
  failingChecks(trial)
    .map(({ command, finished }) => `${command}\n${finished.output}`)
    .join('\n');

/** On untouched code, these failures are the machine's or the sandbox's, and no agent could mend them. */
export function environmentFault({ ran }: Trial, workspace: string): Blocked | null {
  for (const { stage, command, failures, finished } of ran) {
    const lacks = /(?:: |^)([\w.+-]+): (?:command )?not found|python[\d.]*: No module named (pytest)/m.exec(
      finished.output,
    );
    const missing = lacks?.[2] ?? (finished.exitCode === 127 ? lacks?.[1] : undefined);
    const cause = finished.denied.length
      ? `The sandbox denied ${finished.denied.join('; ')}.`
      : missing && `${missing} was not found.`;
    if (!failures || (stage === 'check' && !cause)) continue;
    const message = `\`${command}\` cannot run in ${workspace}. ${cause ?? endOf(finished.output, 400)}`;
    return {
      ...needsSetup(
        message,
        `Mend the workspace in config/loops.yaml. \`loop check ${workspace}\` tries it as the timer would.`,
      ),
      subject: `${workspace}: ${command}`,
      recheck: 'executor',
    };
  }
  return null;
}
