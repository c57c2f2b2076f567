import type { Blocked } from '../../schemas/index.ts';
import { environmentFault } from '../shared/environment-faults/index.ts';
import { tryBase } from '../shared/set-up/base-trial.ts';
import { openCheckout } from './project-checkout.ts';
import type { CodeAction, CodeTools } from './types.ts';

/** Runs set-up and the checks on the base, as an attempt does before it starts its agent. */
export async function recheck(action: CodeAction, tools: CodeTools): Promise<Blocked | null> {
  const { base } = action.plan;
  const checkout = await openCheckout(base, base, action, tools, { isAfresh: true });
  return environmentFault(await tryBase(checkout, action.checks, action.input.repeat), checkout, action.text);
}
