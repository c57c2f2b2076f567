/** A trial is one run of the set-up commands and the checks, on one checkout. */
import type { Finished } from '../capabilities/sandbox.ts';
import { withoutEscapeCodes } from './escape-codes.ts';
import type { ProjectCheckout } from './set-up/index.ts';
import { runCheck } from './test-results/index.ts';
import type { TestResults } from './test-results/types.ts';

/** npm follows some errors with pages of help, which would push the error out of any excerpt. */
const NPM_USAGE = /^npm error Usage:\n(npm error.*\n){0,200}?npm error Run "npm help.*\n/m;

export interface CommandResult {
  stage: 'setup' | 'check';
  command: string;
  /** How many of its runs failed. */
  failures: number;
  /** Its first run that failed, or else its last run. */
  finished: Finished;
  /** For a check whose test runner is known, the results of that same run. */
  tests?: TestResults;
  /** For a check, how long that same run took. */
  durationMs?: number;
}

export interface Trial {
  ran: CommandResult[];
  passed: boolean;
  /** For a trial that was remembered, and so has not run in this checkout: the untracked files that it left. */
  leftovers?: string[];
}

export interface TrialOptions {
  /** How many times each check runs. */
  repeat?: number;
  /** For each run of a check. Without it, only the limit on the whole step applies. */
  timeoutMs?: number;
}

/** The output as people are shown it: without colours, and with paths relative to the checkout, which is temporary. */
export const withReadableOutput = (finished: Finished, { folder }: ProjectCheckout): Finished => ({
  ...finished,
  output: withoutEscapeCodes(finished.output).replace(NPM_USAGE, '').replaceAll(`${folder}/`, ''),
});

async function repeatCheck(
  checkout: ProjectCheckout,
  command: string,
  { repeat = 1, timeoutMs }: TrialOptions,
): Promise<CommandResult> {
  let reported = await runCheck(checkout, command, timeoutMs);
  let failures = reported.finished.exitCode ? 1 : 0;
  for (let run = 1; run < repeat; run++) {
    const next = await runCheck(checkout, command, timeoutMs);
    if (next.finished.exitCode) failures++;
    if (!reported.finished.exitCode) reported = next;
  }
  return { stage: 'check', command, failures, ...reported, finished: withReadableOutput(reported.finished, checkout) };
}

/**
 * Stops at the first set-up command that fails. Otherwise it runs every check. A set-up command whose result was in the
 * cache is not in the trial.
 */
export async function runTrial(
  checkout: ProjectCheckout,
  checks: string[],
  options: TrialOptions = {},
): Promise<Trial> {
  const ran: CommandResult[] = [];
  for (const { command, finished } of await checkout.setUp()) {
    const failures = finished.exitCode ? 1 : 0;
    ran.push({ stage: 'setup', command, failures, finished: withReadableOutput(finished, checkout) });
    if (failures) return { ran, passed: false };
  }
  for (const command of checks) ran.push(await repeatCheck(checkout, command, options));
  return { ran, passed: ran.every(({ failures }) => failures === 0) };
}

/** Undefined if the trial did not get as far as this check. */
export const runOf = ({ ran }: Trial, command: string): CommandResult | undefined =>
  ran.find((each) => each.stage === 'check' && each.command === command);

export const failingChecks = ({ ran }: Trial): CommandResult[] =>
  ran.filter(({ stage, failures }) => stage === 'check' && failures > 0);

/** Each failing check's command and output. They show which test runner is used, and which tests fail. */
export const failureLogOf = (trial: Trial): string =>
  failingChecks(trial)
    .map(({ command, finished }) => `${command}\n${finished.output}`)
    .join('\n');
