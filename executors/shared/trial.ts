/** A trial is one run of the set-up commands and the checks, on one checkout. */
import type { Blocked } from '../../schemas/index.ts';
import type { Finished } from '../capabilities/sandbox.ts';
import { needsSetup } from '../contract.ts';
import { endOf } from './check.ts';
import type { Checkout } from './checkout.ts';
import { type CheckRun, runCheck } from './test-results/index.ts';
import type { TestResults } from './test-results/types.ts';

const COMMAND_NOT_FOUND = 127;
const MISSING_PROGRAM = /(?:: |^)([\w.+-]+): (?:command )?not found|python[\d.]*: No module named (pytest)/m;

export interface CommandResult {
  stage: 'setup' | 'check';
  command: string;
  /** How many of its runs failed. */
  failures: number;
  /** Its first run that failed, or else its last run. */
  finished: Finished;
  /** For a check whose test runner is known, the results of that same run. */
  tests?: TestResults;
}

export interface Trial {
  ran: CommandResult[];
  passed: boolean;
}

async function runCommand(
  checkout: Checkout,
  stage: CommandResult['stage'],
  command: string,
  times: number,
): Promise<CommandResult> {
  const runOnce = async (): Promise<CheckRun> => {
    if (stage === 'setup') return { finished: await checkout.shell(command, { packageHosts: true }) };
    return runCheck(checkout, command);
  };
  let reported = await runOnce();
  let failures = reported.finished.exitCode ? 1 : 0;
  for (let run = 1; run < times; run++) {
    const next = await runOnce();
    if (next.finished.exitCode) failures++;
    if (!reported.finished.exitCode) reported = next;
  }
  // The checkout is temporary, so paths are shown relative to it.
  const output = reported.finished.output.replaceAll(`${checkout.folder}/`, '');
  return { stage, command, failures, ...reported, finished: { ...reported.finished, output } };
}

/** Stops at the first set-up command that fails. Otherwise it runs every check, `repeat` times. */
export async function runTrial(checkout: Checkout, setup: string[], checks: string[], repeat = 1): Promise<Trial> {
  const ran: CommandResult[] = [];
  for (const command of setup) {
    const result = await runCommand(checkout, 'setup', command, 1);
    ran.push(result);
    if (result.failures) return { ran, passed: false };
  }
  for (const command of checks) ran.push(await runCommand(checkout, 'check', command, repeat));
  return { ran, passed: ran.every(({ failures }) => failures === 0) };
}

export const failingChecks = ({ ran }: Trial): CommandResult[] =>
  ran.filter(({ stage, failures }) => stage === 'check' && failures > 0);

/** Each failing check's command and output. They show which test runner is used, and which tests fail. */
export const failureLogOf = (trial: Trial): string =>
  failingChecks(trial)
    .map(({ command, finished }) => `${command}\n${finished.output}`)
    .join('\n');

/** Undefined unless the sandbox denied something, or a program is not installed. */
export function findEnvironmentCause({ denied, exitCode, output }: Finished): string | undefined {
  if (denied.length) return `The sandbox denied ${denied.join('; ')}.`;
  const [, program, pythonModule] = MISSING_PROGRAM.exec(output) ?? [];
  if (pythonModule) return `${pythonModule} was not found.`;
  if (program && exitCode === COMMAND_NOT_FOUND) return `${program} was not found.`;
  return undefined;
}

/**
 * Looks in a trial of unchanged code for a failure that no agent could fix: of a set-up command, or of a check that
 * the machine or the sandbox kept from running. Null if there is none.
 */
export function environmentFault({ ran }: Trial, workspace: string): Blocked | null {
  for (const { stage, command, failures, finished } of ran) {
    if (!failures) continue;
    const cause = findEnvironmentCause(finished);
    if (stage === 'check' && !cause) continue;
    const message = `\`${command}\` cannot run in ${workspace}. ${cause ?? endOf(finished.output, 400)}`;
    const hint = `Mend the workspace in config/loops.yaml. \`loop check ${workspace}\` tries it as the timer would.`;
    return { ...needsSetup(message, hint), subject: `${workspace}: ${command}`, recheck: 'executor' };
  }
  return null;
}
