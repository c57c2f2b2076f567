/** Gives the challenger the request, the diff and a checkout of its own. */

import type { Check } from '../../../schemas/index.ts';
import { readable } from '../../shared/bytes.ts';
import { restoreInstructions } from '../../shared/instruction-files.ts';
import { runTrial } from '../../shared/trial.ts';
import { listChecks, workspaceOf } from '../action.ts';
import { describeBacklog, recallBackground } from '../background.ts';
import type { Change, ChangedFile } from '../gaming/change.ts';
import { isBinary } from '../gaming/lines.ts';
import type { Code } from '../types.ts';
import { openVerification } from '../verification/context.ts';
import { attachFiles } from './objection-files.ts';

const LONGEST_DIFF = 80_000;
const GENERATED = /\.(lock|min\.js|map|sum)$|lock\.(json|yaml)$/;

/** Edits to the base's tests come first, so that they are never what is left out. */
function showDiff({ files, isTest, base }: Change): string {
  const isEditedTest = ({ path, status }: ChangedFile): boolean => status !== 'A' && isTest(path);
  const ordered = [...files.filter(isEditedTest), ...files.filter((file) => !isEditedTest(file))];
  let room = LONGEST_DIFF;
  const sections = ordered.map((file) => {
    const { path, patch } = file;
    if (patch.length > room || isBinary(file) || GENERATED.test(path))
      return `[The change to ${path} is not shown. \`git diff ${base} HEAD -- PATH\` prints it.]\n`;
    room -= patch.length;
    return patch;
  });
  return readable(sections.join(''));
}

function describeConcerns(checks: Check[]): string {
  const concerns = checks.filter(({ outcome, liftable }) => outcome === 'review' && liftable);
  if (!concerns.length) return '';
  const listed = concerns.map(({ detail, excerpt }) => [detail, excerpt].filter(Boolean).join('\n'));
  const opening = 'Look at each of these points. If you do not object, they are taken to be in order.';
  return `## Left to you\n\n${opening}\n\n${listed.join('\n\n')}`;
}

export const invite: NonNullable<Code['challenge']>['invite'] = async (contested, challenger, tools) => {
  const { action, result, request, checks } = contested;
  const workspace = workspaceOf(action);
  const { change, checkOut } = await openVerification(action, result, tools);
  const checkout = await checkOut(change.head);
  const setUp = await runTrial(checkout, []);
  if (!setUp.passed) return { objections: [], trouble: 'Its checkout could not be set up.' };

  const background = await recallBackground(action, result, tools);
  const brief = tools.prompts.render('challenger', {
    request: [request, describeBacklog(action.input), background].filter(Boolean).join('\n\n'),
    diff: showDiff(change),
    base: change.base,
    checks: listChecks(action.checks, workspace),
    concerns: describeConcerns(checks),
  });
  const changedPaths = change.files.map(({ path }) => path);
  const restored = await restoreInstructions(checkout, change.base, changedPaths);
  const caveat = `The change to ${restored.join(', ')} is undone in your checkout, since agents take instructions from such files. Judge it by the diff.`;
  const leftBySetUp = new Set([...(await checkout.untracked()), ...(await checkout.changed())]);
  const { objections, trouble } = await challenger({
    ...checkout.placeForAgent(),
    brief: restored.length ? `${brief}\n\n${caveat}` : brief,
    // A pull request's head is its author's, so a round's instructions are those of the workspace.
    instructionsCommit: action.plan.round ? action.plan.base : change.base,
  });

  const isChallengers = (path: string): boolean => !leftBySetUp.has(path);
  const added = (await checkout.untracked()).filter(isChallengers);
  const changed = (await checkout.changed()).filter(isChallengers);
  return { objections: await attachFiles(objections, { added, changed }, change.isTest, checkout, tools), trouble };
};
