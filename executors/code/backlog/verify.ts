/** Runs the checks once more, on the whole of a backlog's work. */
import type { Check } from '../../../schemas/index.ts';
import { pass } from '../../shared/check.ts';
import { withLogs } from '../../shared/check-logs.ts';
import { recallOrTryBase } from '../../shared/set-up/base-trial.ts';
import { runTrial } from '../../shared/trial.ts';
import { openCheckout } from '../project-checkout.ts';
import type { CodeResult } from '../types.ts';
import { describeRegressions } from '../verification/commands.ts';
import { waitOutOutage } from '../verification/context.ts';
import type { BacklogAction, BacklogTools } from './types.ts';

/** No agent can mend a failure here. A test that is still red has been put to the owner with each item. */
function asCheckOfWhole(check: Check): Check {
  return check.outcome === 'fail' ? { ...check, final: true } : { ...check, outcome: 'pass' };
}

export async function verify(action: BacklogAction, { output }: CodeResult, tools: BacklogTools): Promise<Check[]> {
  const { base, commit } = output;
  const { checks, input } = action;
  const { repeat = 1 } = input;
  if (commit === base) return [pass('tip', 'It changes nothing.')];
  if (!checks.length) return [pass('tip', 'The project has no checks to run on the whole.')];
  const atTip = await openCheckout(commit, base, action, tools);
  const after = waitOutOutage(await runTrial(atTip, checks, { repeat }), atTip);
  if (after.passed) {
    const passed = checks.map((command) => pass(command, 'It passes on the whole, at its tip.'));
    return withLogs(passed, after, tools.artifacts);
  }

  const atBase = await openCheckout(base, base, action, tools);
  const before = waitOutOutage(await recallOrTryBase(atBase, checks, repeat), atBase);
  const place = commit === action.plan.tip ? '' : `On top of ${output.target}, which has moved: `;
  const found = describeRegressions(action, before, after);
  const ofWhole = found.map((check) => asCheckOfWhole({ ...check, detail: place + check.detail }));
  return withLogs(ofWhole, after, tools.artifacts);
}
