import type { Check } from '../../../schemas/index.ts';
import { fail, proof, some } from '../../shared/check.ts';
import { medianOf } from '../../shared/median.ts';
import { repositoryOf } from '../../shared/repository.ts';
import { runTrial } from '../../shared/trial.ts';
import { workspaceOf } from '../action.ts';
import type { Change } from '../gaming/change.ts';
import { type Verification, waitOutOutage } from '../verification/context.ts';
import { restoredPaths, withOriginalTests } from '../verification/original-tests.ts';
import { bestCommitOf, isReplay } from '../verification/progress.ts';
import { findChangedInstruments } from './instruments.ts';
import { isImprovement, spreadOf } from './noise.ts';
import { describeMixedUnits } from './numbers.ts';
import { type Measure, type Sampled, takeSamples, valuesOf } from './samples.ts';

const NAME = 'measure';

export const dropStep = (reason: string): Check => ({ ...fail(NAME, reason), progress: 'lost' });

/** It is measured with the base's tests, scripts and runner settings, so that changing those gains nothing. */
async function sampleCommit(verification: Verification, measure: Measure, commit: string): Promise<Sampled> {
  const checkout = await verification.checkOut(await withOriginalTests(verification.change, commit));
  const setUp = waitOutOutage(await runTrial(checkout, []), checkout);
  return setUp.passed ? takeSamples(measure, checkout) : { problem: 'Its checkout could not be set up.' };
}

function describeNoise(before: number[], after: number[]): string {
  const spread = Number(Math.max(spreadOf(before), spreadOf(after)).toPrecision(3));
  return spread ? ` Runs of the same code differ by up to ${spread}.` : '';
}

function describeRestored(change: Change): string {
  const restored = restoredPaths(change);
  return restored.length ? ` It was measured without the edits to tests and what runs them: ${some(restored)}.` : '';
}

/** A step is compared with the best one so far, and a result that is about to be delivered with the base. */
export async function checkMeasure(verification: Verification, measure: Measure): Promise<Check> {
  const { action, change } = verification;
  const { prefix } = await repositoryOf(workspaceOf(action), verification.tools);
  const read = (name: string): Promise<string> => change.commits.read(change.base, prefix + name);
  const paths = change.files.map(({ path }) => path);
  const instruments = await findChangedInstruments(measure.command, paths, read);
  if (instruments.length) return dropStep(`It changes what takes the measurement: ${some(instruments)}.`);
  const isFinal = action.chosen !== undefined || isReplay(verification);
  const best = isFinal ? undefined : bestCommitOf(verification);
  const before = await sampleCommit(verification, measure, best ?? change.base);
  if ('problem' in before) return dropStep(`What it is compared with cannot be measured. ${before.problem}`);
  const after = await sampleCommit(verification, measure, change.head);
  if ('problem' in after) return dropStep(after.problem);
  // A pipe hides the failure of all but its last command, and a crash often gives the smallest number of all.
  if (measure.command.includes('|') && after.complaint && !before.complaint)
    return dropStep(`\`${measure.command}\` now prints errors, so a part of it may have failed:\n${after.complaint}`);
  const mixedUnits = describeMixedUnits([...before.samples, ...after.samples]);
  if (mixedUnits) return dropStep(`\`${measure.command}\`: ${mixedUnits}`);

  const oldValues = valuesOf(before.samples);
  const newValues = valuesOf(after.samples);
  const was = medianOf(oldValues);
  const now = medianOf(newValues);
  const noise = describeNoise(oldValues, newValues);
  if (!isImprovement(oldValues, newValues, measure.direction)) {
    const outcome = `\`${measure.command}\` gives ${now}, and gave ${was}: no gain beyond its noise.`;
    const dropped = dropStep(outcome + noise + describeRestored(change));
    return { ...dropped, measured: { before: was, after: now } };
  }
  const steps = best || action.chosen ? action.plan.series : undefined;
  const series = [...(steps ?? [was]), now];
  const detail = `\`${measure.command}\` went ${series.join(' → ')}.${noise}`;
  return { ...proof(NAME, detail), series, progress: isFinal ? undefined : 'made' };
}
