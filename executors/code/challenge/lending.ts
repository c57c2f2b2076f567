/**
 * Lends an author the tests of the objections that stand against its work. Those of a fault that it mends stay in its
 * commit. The others are taken back, so that a disputed test does not fail the checks and silence the dispute.
 */

import type { ProjectCheckout } from '../../shared/set-up/index.ts';
import { isNamedLikeTest } from '../../shared/test-files.ts';
import { openCheckout } from '../project-checkout.ts';
import type { StartingPoint } from '../starting-point.ts';
import type { AttemptContext, CodeAction } from '../types.ts';
import { namesFile, readFiles } from './objection-files.ts';
import { runObjections } from './running.ts';

/** A section of the author's brief. Empty if no objection has stood. */
export function describeObjections({ plan }: CodeAction): string {
  if (!plan.objections) return '';
  const items = plan.objections.map(({ claim, command, files = [] }) => {
    const tests = files.length ? ` It uses ${files.map(({ path }) => path).join(', ')}, now in the checkout.` : '';
    return `- ${claim}\n  The command: \`${command}\`.${tests}`;
  });
  return [
    '## Objections',
    'A second agent objected to your earlier work, and its commands failed when they were run:',
    items.join('\n'),
    'Each will be run again, with its tests as they were written. Mend the cause. If an objection is mistaken, leave ' +
      'the code and its tests as they are, and say why in your report. The owner will then decide.',
  ].join('\n\n');
}

/**
 * `tree` is what the author made of the commit `start` and the lent tests. Returns the tree to commit. The checkout in
 * which it runs the tests takes the place of the author's.
 */
export async function settleTests(
  context: AttemptContext,
  { base, start }: Pick<StartingPoint, 'base' | 'start'>,
  tree: string,
): Promise<string> {
  const { action, commits, tools } = context;
  const objections = (action.plan.objections ?? []).filter(({ files }) => files);
  if (!objections.length) return tree;
  const work = await commits.commit(tree, start, 'A trial');
  const checkOut = (commit: string): Promise<ProjectCheckout> => openCheckout(commit, base, action, tools);
  // After a timeout nothing can be run, and the work must still be committed.
  const runs = tools.signal.aborted ? undefined : await runObjections(objections, work, { checkOut, tools });
  const unmended = objections.filter((_, index) => runs?.[index]?.exitCode !== 0);
  const disputed = new Set(unmended.flatMap(({ files = [] }) => files.map(({ path }) => path)));
  const stays = (path: string): boolean => isNamedLikeTest(path) && !disputed.has(path);

  const lent = await readFiles(objections, tools);
  const asLent = await commits.withFiles(work, lent);
  const authorsEdits = await commits.changes(asLent, work);
  const deleted = authorsEdits.filter(({ status }) => status === 'D').map(({ path }) => path);
  const untouched = [...lent.keys()].filter((path) => !authorsEdits.some((edit) => edit.path === path));
  // A file that no command names may be the challenger's scratch work, which the author is free to delete.
  const isNamed = (path: string): boolean => objections.some((objection) => namesFile(objection, path));
  const restored = await commits.overlay(work, asLent, deleted.filter(stays).filter(isNamed));
  const takenBack = untouched.filter((path) => !stays(path));
  return commits.treeOf(await commits.overlay(restored, start, takenBack));
}
