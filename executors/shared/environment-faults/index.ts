/** Tells a failure that no agent could fix from one that is the code's, and says how the owner can cure it. */
import type { Blocked } from '../../../schemas/index.ts';
import type { Finished } from '../../capabilities/sandbox.ts';
import type { ProjectCheckout } from '../set-up/index.ts';
import { failsOnlyKnownTests } from '../test-results/known-failures.ts';
import type { Trial } from '../trial.ts';
import { findCertainCause, findLikelyCauses } from './causes.ts';
import { findCause } from './project-causes.ts';
import { waitFor } from './wording.ts';

/** Undefined unless the sandbox denied something, a service did not start, or a program is not installed. */
export const findEnvironmentCause = (finished: Finished): string | undefined => findCertainCause(finished)?.message;

export function hasEnvironmentSigns({ ran }: Trial): boolean {
  const failed = ran.filter(({ failures }) => failures > 0);
  return failed.some(
    (run) => run.stage === 'setup' || findCertainCause(run.finished) || findLikelyCauses(run).length > 0,
  );
}

/**
 * Looks in a trial of unchanged code for a failure that no agent could fix: of a set-up command, or of a check that
 * the machine or the sandbox kept from running. Null if there is none.
 */
export function environmentFault({ ran }: Trial, checkout: ProjectCheckout, request = ''): Blocked | null {
  const known = checkout.workspace.settings.known_failures ?? [];
  for (const run of ran) {
    if (!run.failures || failsOnlyKnownTests(run.tests, known)) continue;
    const cause = findCause(run, checkout, request);
    if (cause || run.stage === 'setup') return waitFor(run, cause, checkout);
  }
  return null;
}

/** Looks in a trial of any code for an outage, as of a registry, which says nothing about that code. */
export function outageIn({ ran }: Trial, checkout: ProjectCheckout): Blocked | null {
  for (const run of ran.filter(({ failures, finished }) => failures > 0 && !finished.denied.length)) {
    const cause = findLikelyCauses(run).find(({ isOutage }) => isOutage);
    if (!cause) continue;
    const cure = `${cause.cure} If it is the change that fails, \`loop retry ID --note "..."\` sends it back.`;
    return { ...waitFor(run, { ...cause, cure }, checkout), recheck: 'prepare' };
  }
  return null;
}
