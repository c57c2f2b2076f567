/** Orders that may mean something other than what the rules read. The owner is asked. */

import type { Intent } from '../../../schemas/index.ts';
import { findTiming } from '../../base/when/index.ts';
import { lines } from '../wording.ts';
import { orItsSchedule } from './changes.ts';
import { withoutPreamble } from './courtesy.ts';
import {
  describeReferent,
  findByHandle,
  handleOf,
  listOpenReferents,
  matchReferents,
  withoutPointing,
} from './referents.ts';
import { askWhich, meansAll, OWN_KIND, resolveTarget } from './targets.ts';
import { requestTask } from './tasks.ts';
import type { Response, Turn } from './turn.ts';
import { AS_IT_IS, ask, isResponse } from './turn.ts';

const OPENS_TASK = /^(?:delete|remove|drop|clear|kill|end|disable|update|edit|rename|change|restart|start|continue)\b/i;
/** Said of something that repeats, these can hardly mean anything else. */
const STOPPING = /^(?:stop|turn off|switch off)\b(?! \w+ing\b)/i;
const VERBS: Partial<Record<Intent['tool'], string>> = { cancel: 'cancel', reword: 'reword', resume: 'resume' };

/** "Delete the old backups" is a task, even if a reminder is about those backups. */
function doubtAboutKind(turn: Turn, intent: Intent, text: string): Response | undefined {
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

/** "I am away next week, pause the news" is not meant to start now and have no end. */
function doubtAboutExtent(turn: Turn, intent: Intent, text: string): Response | undefined {
  const { tool, target = '', when } = intent;
  if ((tool !== 'cancel' && tool !== 'pause') || when || meansAll(target)) return undefined;
  if (findTiming(text.replace(target, ' '), turn.present).timing.kind === 'none') return undefined;
  const found = resolveTarget(turn, intent, { verb: tool, candidates: listOpenReferents(turn) });
  const { schedule } = isResponse(found) ? { schedule: undefined } : orItsSchedule(turn, found);
  if (!schedule) return undefined;
  const effect = tool === 'cancel' ? 'stop this for good' : 'pause this from now until you say to resume it';
  const question = lines(
    `You also named a time. Should I ${effect}? I can also skip its next run, or pause it until a day that you name.`,
    describeReferent(turn, { schedule }),
  );
  return ask(question, { needs: 'consent', intent: { tool, target: schedule.name } });
}

/** Undefined if the order can be carried out as it was read. */
export const doubtAboutOrder = (turn: Turn, intent: Intent, text: string): Response | undefined =>
  doubtAboutKind(turn, intent, text) ?? doubtAboutExtent(turn, intent, text);

const describeOrder = ({ tool, target, when, text }: Intent): string =>
  [tool, target, when && `(${when})`, text].filter(Boolean).join(' ');

/** For a request that stood among words which may deny it, put it off, or make it someone else's. */
export function askToConfirm(turn: Turn, intent: Intent): Response {
  const { tool, target } = intent;
  if (tool === 'task') return requestTask({ ...turn, isInDoubt: true }, intent);
  // By the time of the answer, "that" would mean nothing, so it is settled now. Any other words stay as they are.
  const onlyPoints = target !== undefined && !withoutPointing(target) && !meansAll(target);
  if (tool !== 'forget' && (onlyPoints || findByHandle(turn, target ?? ''))) {
    const found = resolveTarget(turn, intent, { verb: tool, candidates: listOpenReferents(turn) });
    return isResponse(found) ? found : askWhich(turn, intent, tool, [found]);
  }
  return ask(lines('Should I do this?', describeOrder(intent)), { needs: 'consent', intent });
}
