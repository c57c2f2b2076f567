/** Runs each objection's command on the change and, if it fails there, on the code before it. */
import type { Finished } from '../../capabilities/sandbox.ts';
import type { Ruling } from '../../challenge.ts';
import { endOf } from '../../shared/check.ts';
import { saveOutput } from '../../shared/check-logs.ts';
import { findEnvironmentCause } from '../../shared/environment-faults/index.ts';
import type { Code } from '../types.ts';
import { openVerification } from '../verification/context.ts';
import { runObjections } from './running.ts';

const LONGEST_OUTPUT = 700;

function rule(onChange: Finished | undefined, onBase: Finished | undefined): Ruling {
  if (!onChange) return { outcome: 'untried', reason: 'It gives no command to run.' };
  if (!onChange.exitCode) return { outcome: 'falls', reason: 'Its command does not fail, so it counts for nothing.' };
  const evidence = onChange.timedOut ? 'It did not end in time.' : endOf(onChange.output, LONGEST_OUTPUT);
  if (onBase?.exitCode === 0)
    return { outcome: 'stands', reason: 'Its command passes on the base and fails now: a regression.', evidence };
  const cause = findEnvironmentCause(onChange);
  if (cause)
    return {
      outcome: 'undecided',
      reason: `Its command fails on both, perhaps only because it cannot run. ${cause}`,
      evidence,
    };
  return { outcome: 'stands', reason: 'Its command fails on the base and still fails: a gap.', evidence };
}

export const examine: NonNullable<Code['challenge']>['examine'] = async (objections, { action, result }, tools) => {
  const verification = await openVerification(action, result, tools);
  const { change } = verification;
  const runnable = objections.filter(({ command }) => command?.trim());
  const onChange = await runObjections(runnable, change.head, verification);
  if (!onChange) throw new Error('A checkout of the change could not be set up.');
  const failing = runnable.filter((_, index) => onChange[index]?.exitCode);
  const onBase = await runObjections(failing, change.base, verification);
  const rulings: Ruling[] = [];
  for (const objection of objections) {
    const finished = onChange[runnable.indexOf(objection)];
    const ruling = rule(finished, onBase?.[failing.indexOf(objection)]);
    rulings.push({ ...ruling, log: finished && (await saveOutput(finished.output, tools.artifacts)) });
  }
  return rulings;
};
