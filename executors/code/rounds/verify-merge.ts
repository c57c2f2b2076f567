/** Verifies a merge of the base. The checks run on all of it, and only what its agent did is read as a change. */

import type { Check } from '../../../schemas/index.ts';
import { readable } from '../../shared/bytes.ts';
import { fail, pass, placesOfFiles, review, some } from '../../shared/check.ts';
import { withLogs } from '../../shared/check-logs.ts';
import type { Trial } from '../../shared/trial.ts';
import { workspaceOf } from '../action.ts';
import { findSensitiveChanges } from '../gaming/patterns.ts';
import { reachOf, readSources } from '../gaming/sources.ts';
import { needsProof } from '../request-kind.ts';
import { describeRegressions } from '../verification/commands.ts';
import { tryCommit, type Verification } from '../verification/context.ts';
import { checkDiff } from '../verification/diff.ts';
import { findProvingTests, findRecoveredChecks } from '../verification/proof.ts';
import { readForGaming } from '../verification/reading.ts';
import { hasMarkers, mergeAutomatically } from './merging.ts';

const NO_CHECKS = review('checks', 'No check was given or detected, so nothing shows that the merge works.');

async function checkConflicts({ change }: Verification, conflicts: string[]): Promise<Check> {
  const { commits, head, files } = change;
  const edited = files.map(({ path }) => path);
  const marked: string[] = [];
  for (const path of new Set([...conflicts, ...edited])) {
    if (hasMarkers(await commits.read(head, path))) marked.push(path);
  }
  if (marked.length) return fail('conflicts', `Conflict markers are left in ${some(marked)}.`);
  const untouched = conflicts.filter((path) => !edited.includes(path));
  if (untouched.length)
    return review(
      'conflicts',
      `These conflict in a way that has no markers, and are as git left them: ${some(untouched)}.`,
    );
  if (!conflicts.length) return pass('conflicts', 'git merged it with no conflict.');
  return pass('conflicts', `No marker is left in ${some(conflicts)}.`);
}

/** A test that fails on one side already is not the merge's doing, so it holds the merge and does not fail it. */
async function judgeFailures(verification: Verification, after: Trial, parents: string[]): Promise<Check[]> {
  const { action } = verification;
  const { repeat = 1 } = action.input;
  let checks: Check[] = [];
  for (const parent of parents) {
    const before = await tryCommit(verification, parent, { repeat });
    const judged = describeRegressions(action, before, after);
    checks = judged.map((check, index) => (checks[index] && check.outcome === 'fail' ? checks[index] : check));
    if (checks.every(({ outcome }) => outcome !== 'fail')) break;
  }
  return checks;
}

/** Neither side's tests can stand in for the merge's own, so any edit to them is left to the owner. */
async function readResolution(verification: Verification, after: Trial): Promise<Check[]> {
  const { change } = verification;
  const sources = await readSources(change);
  const swaying = [...change.guarded, ...change.manifests.keys()];
  const detail = `In merging, the agent edited files that decide how the checks come out: ${some(swaying)}.`;
  const places = placesOfFiles(swaying.map(readable));
  return [
    ...(swaying.length ? [{ ...review('merged tests', detail), places, liftable: true }] : []),
    ...(await readForGaming(verification, sources, after)),
    ...findSensitiveChanges(change),
  ];
}

/** The sentence that says which test fails on git's own merge, and passes now. Undefined if none does. */
async function findProof(verification: Verification, after: Trial): Promise<string | undefined> {
  const { action, change } = verification;
  const before = await tryCommit(verification, change.base, { repeat: action.input.repeat });
  const recovered = findRecoveredChecks(change, before, after);
  const [proof] = (recovered.size ? recovered : await findProvingTests(verification, before, after)).values();
  return proof;
}

/** For what the request asks beyond the merge. Any test may fail on conflict markers, so with those none is proof. */
async function checkOwnWork(verification: Verification, after: Trial, conflicts: string[]): Promise<Check[]> {
  const { action, change } = verification;
  const ownWork = action.plan.round?.ownWork;
  if (!ownWork) return [];
  if (change.files.every(({ path }) => conflicts.includes(path)))
    return [review('request', 'The request asks for more than the merge, and the agent changed no other file.')];
  const mayBeUnproven = workspaceOf(action).settings.require === 'unproven';
  if (mayBeUnproven || !needsProof(ownWork, reachOf(change, await readSources(change)))) return [];
  const proof = conflicts.length ? undefined : await findProof(verification, after);
  if (proof) return [pass('request', proof)];
  const lack = review(
    'proof',
    'The request is also for a fix or a feature, and no test shows that apart from the merge.',
  );
  return [{ ...lack, send_back: conflicts.length ? undefined : 1, liftable: true }];
}

/** `merged` is the commit of the base that the result says it has merged. */
export async function verifyMerge(verification: Verification, merged: string): Promise<Check[]> {
  const { action, result, change } = verification;
  const { base, commit } = result.output;
  const parents = await change.commits.parentsOf(commit);
  if (parents.join() !== [base, merged].join()) return [fail('result', 'The result does not describe its commit.')];
  const diffCheck = await checkDiff(verification);
  if (diffCheck.outcome === 'fail') return [diffCheck];
  const { conflicts } = await mergeAutomatically(change.commits, base, merged);
  const conflictCheck = await checkConflicts(verification, conflicts);
  if (conflictCheck.outcome === 'fail') return [diffCheck, conflictCheck];

  const after = await tryCommit(verification, commit, { repeat: action.input.repeat });
  const commands = after.passed
    ? action.checks.map((command) => pass(command, 'It passes on the merge.'))
    : await judgeFailures(verification, after, parents);
  return [
    diffCheck,
    conflictCheck,
    ...(commands.length ? await withLogs(commands, after, verification.tools.artifacts) : [NO_CHECKS]),
    ...(await readResolution(verification, after)),
    ...(await checkOwnWork(verification, after, conflicts)),
  ];
}
