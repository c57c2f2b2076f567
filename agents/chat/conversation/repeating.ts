/** "Also on Saturdays": the same work at another time, which leaves the first as it is. */

import type { Intent } from '../../../schemas/index.ts';
import type { Timing } from '../../base/when/index.ts';
import { readTiming } from '../../base/when/index.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { orItsSchedule } from './changes.ts';
import type { Settled } from './moving.ts';
import { timingOf } from './moving.ts';
import { describeReferent, handleOf, isReminder, listOpenReferents } from './referents.ts';
import { repeatLoop, startSchedule, startTask } from './starting.ts';
import { resolveTarget } from './targets.ts';
import type { Response, Turn } from './turn.ts';
import { ask, decline, isResponse } from './turn.ts';

const ONLY_REMINDERS = 'I can add a time only to a reminder. Please ask for the whole of it again, with its time.';

function repeatSchedule(turn: Turn, { config, untrusted = false }: Schedule, timing: Settled): Response {
  const { text, executor, input, workspace } = config.loop;
  if (timing.kind === 'recurring' && !config.on_change)
    return startSchedule(turn, { text, executor, input, timing: timing.recurrence }, { workspace, untrusted });
  return text && isReminder(text) && !untrusted ? startTask(turn, { text }, timing) : decline(ONLY_REMINDERS);
}

/** `given` is the time that the owner has settled on by answering a question. */
export function repeatTarget(turn: Turn, intent: Intent, given?: Timing): Response {
  const found = resolveTarget(turn, intent, { verb: 'add that time to', candidates: listOpenReferents(turn) });
  if (isResponse(found)) return found;
  const referent = orItsSchedule(turn, found);
  const { loop, schedule } = referent;
  if (loop && !isReminder(loop.text)) return decline(ONLY_REMINDERS);
  const timing = given ?? readTiming(intent.when ?? '', turn.present, { timing: timingOf(referent) });
  if (timing.kind === 'none' || timing.kind === 'unclear') {
    const question = timing.kind === 'unclear' ? timing.question : `When else?\n${describeReferent(turn, referent)}`;
    return ask(question, { needs: 'time', intent: { ...intent, target: handleOf(referent) } });
  }
  const response = schedule ? repeatSchedule(turn, schedule, timing) : repeatLoop(turn, loop, timing);
  return response.made ? { ...response, text: `As well: ${response.text}` } : response;
}
