/** "Delete the old backups" is a task, even if a reminder is about those backups. The owner is asked which is meant. */

import type { Intent } from '../../../schemas/index.ts';
import { withoutPreamble } from './courtesy.ts';
import { describeReferent, handleOf, listOpenReferents, matchReferents, withoutPointing } from './referents.ts';
import { OWN_KIND } from './targets.ts';
import { AS_IT_IS } from './tasks.ts';
import type { Response, Turn } from './turn.ts';
import { ask } from './turn.ts';

const OPENS_TASK = /^(?:delete|remove|drop|clear|kill|end|disable|update|edit|rename|change|restart|start|continue)\b/i;
/** Said of something that repeats, these can hardly mean anything else. */
const STOPPING = /^(?:stop|turn off|switch off)\b(?! \w+ing\b)/i;
const VERBS: Partial<Record<Intent['tool'], string>> = { cancel: 'cancel', reword: 'reword', resume: 'resume' };

/** Undefined if the order can be carried out as it was read. */
export function doubtAboutOrder(turn: Turn, intent: Intent, text: string): Response | undefined {
  const { tool, target = '' } = intent;
  const verb = VERBS[tool];
  if (!verb || !withoutPointing(target) || OWN_KIND.test(target)) return undefined;
  const [referent, second] = matchReferents(turn, target, listOpenReferents(turn)).full;
  const order = withoutPreamble(text);
  const isSure = !referent || second || (STOPPING.test(order) ? referent.schedule : !OPENS_TASK.test(order));
  if (isSure) return undefined;
  const question = `Should I ${verb} this one? If you say no, I take your words as a task.\n${describeReferent(turn, referent)}`;
  const otherwise: Intent = { tool: 'task', text, when: AS_IT_IS };
  return ask(question, { needs: 'consent', intent: { ...intent, target: handleOf(referent) }, otherwise });
}
