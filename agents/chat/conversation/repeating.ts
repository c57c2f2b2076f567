/** "Also on Saturdays": the same work at another time, which leaves the first as it is. */

import type { Intent } from '../../../schemas/index.ts';
import type { Timing } from '../../base/when/index.ts';
import { readTiming } from '../../base/when/index.ts';
import type { Schedule } from '../../loops/schedules.ts';
import { nextInstants, recurrenceOf } from '../../policy/timing.ts';
import { orItsSchedule } from './changes.ts';
import { namesItsDay } from './phrases.ts';
import type { Referent } from './referents.ts';
import { describeReferent, handleOf, isReminder, listOpenReferents } from './referents.ts';
import type { Settled } from './starting.ts';
import { repeatLoop, startSchedule, startTask } from './starting.ts';
import { resolveTarget } from './targets.ts';
import type { Response, Turn } from './turn.ts';
import { ask, decline, isResponse } from './turn.ts';

const CANNOT_REPEAT = 'I cannot add that time to it. Please ask for the whole of it again, with its time.';
const REPEATS = /\b(?:every|each|\w+(?:days|ends|ly))\b/i;
const INSTANTS_COMPARED = 30;

function repeatSchedule(turn: Turn, { config, untrusted = false }: Schedule, timing: Settled): Response {
  const { text, executor, input, workspace } = config.loop;
  if (timing.kind === 'recurring' && !config.on_change)
    return startSchedule(turn, { text, executor, input, timing: timing.recurrence }, { workspace, untrusted });
  return text && isReminder(text) && !untrusted ? startTask(turn, { text }, timing) : decline(CANNOT_REPEAT);
}

function listInstants({ present }: Turn, { loop, schedule }: Referent): string[] {
  if (schedule) return nextInstants(schedule.config, present.now, INSTANTS_COMPARED);
  return loop.at ? [loop.at] : [];
}

/** The time from which the words take whatever they leave out. A single day means once, even for a schedule. */
function timingToBuildOn(turn: Turn, referent: Referent, words: string): Timing | undefined {
  const isOneDay = namesItsDay(words) && !REPEATS.test(words);
  if (referent.schedule && !isOneDay) return { kind: 'recurring', recurrence: recurrenceOf(referent.schedule.config) };
  const [at] = listInstants(turn, referent);
  return at ? { kind: 'once', at } : undefined;
}

function comesThenAlready(turn: Turn, referent: Referent, timing: Settled): boolean {
  const { now } = turn.present;
  const added = timing.kind === 'once' ? [timing.at] : nextInstants(timing.recurrence, now, INSTANTS_COMPARED);
  return listInstants(turn, referent).some((at) => added.includes(at));
}

/** `given` is the time that the owner has settled on by answering a question. */
export function repeatTarget(turn: Turn, intent: Intent, given?: Timing): Response {
  const { when = '' } = intent;
  const found = resolveTarget(turn, intent, { verb: 'add that time to', candidates: listOpenReferents(turn) });
  if (isResponse(found)) return found;
  const referent = orItsSchedule(turn, found);
  const { loop, schedule } = referent;
  if (loop && !isReminder(loop.text)) return decline(CANNOT_REPEAT);
  const description = describeReferent(turn, referent);
  const timing = given ?? readTiming(when, turn.present, { timing: timingToBuildOn(turn, referent, when) });
  if (timing.kind === 'none' || timing.kind === 'unclear') {
    const question = timing.kind === 'unclear' ? timing.question : `When else?\n${description}`;
    return ask(question, { needs: 'time', intent: { ...intent, target: handleOf(referent) } });
  }
  if (comesThenAlready(turn, referent, timing))
    return ask(`That would make it come twice. Which time should I add?\n${description}`, {
      needs: 'time',
      intent: { tool: 'repeat', target: handleOf(referent) },
    });
  const response = schedule ? repeatSchedule(turn, schedule, timing) : repeatLoop(turn, loop, timing);
  return response.made ? { ...response, text: `As well: ${response.text}` } : response;
}
