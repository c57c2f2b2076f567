/** Makes the loop or the schedule for a request whose time is settled, and reads it back. */

import { basename } from 'node:path';
import { withoutSpokenRequest } from '../../../executors/shared/attachments.ts';
import type { Loop, Request, SchedulerInput } from '../../../schemas/index.ts';
import { canonical, loopId } from '../../base/hashing.ts';
import { instant, MINUTE } from '../../base/time.ts';
import type { Timing } from '../../base/when/index.ts';
import { describeRecurrence } from '../../base/when/index.ts';
import { reachesOwner } from '../../channels/index.ts';
import { saveSchedule } from '../../loops/schedules.ts';
import {
  describeSchedule,
  draftSchedule,
  problemWithRecipient,
  problemWithSchedule,
  readBackSchedule,
} from '../../policy/schedule-drafts.ts';
import { checkRequest } from '../../requests/checking.ts';
import { draftLoop } from '../../requests/drafting.ts';
import type { LoopRequest } from '../../sources/events.ts';
import { statePaths } from '../../store/layout.ts';
import { lines } from '../wording.ts';
import { withMaterial } from './material.ts';
import { describeReferent, listSchedules, nameOfLoop } from './referents.ts';
import type { Response, Turn } from './turn.ts';
import { ask, decline, isResponse } from './turn.ts';

export type Settled = Extract<Timing, { kind: 'once' | 'recurring' }>;
type Extras = Pick<LoopRequest, 'untrusted' | 'attachments'>;

const NO_FILE_IN_SCHEDULE = 'A schedule cannot keep a file that was sent here. Ask again without it.';

/** What keeps work that is for later from reaching the owner. */
function warningFor({ tx, home }: Turn, isForLater: boolean): string | false {
  if (tx.control().paused) return 'I am paused, so nothing starts until you say “resume”.';
  const isOutOfReach = isForLater && !home.settings.channels.some(reachesOwner);
  return isOutOfReach && 'I have no way to reach you yet. `loop init --telegram` sets one up.';
}

function describeStart(turn: Turn, loop: Loop): string {
  if (loop.at) return describeReferent(turn, { loop });
  const { executors, config } = turn.home.settings;
  const workspace = loop.workspace ?? config.loops.default_workspace;
  const { makesCommits, defaultFor } = executors.traitsOf(loop.executor);
  const searchesFolder = defaultFor === 'question' && !loop.input.sources && !loop.attachments;
  const isWorthNaming = makesCommits || (searchesFolder && Object.keys(config.loops.workspaces).length > 1);
  return workspace && isWorthNaming ? `On it: ${loop.title} (in ${basename(workspace)})` : `On it: ${loop.title}`;
}

function startLoop(turn: Turn, request: Request, extras: Extras, note?: string): Response {
  const { home, tx, arrival, present } = turn;
  const event = checkRequest(home, request, { ...arrival, isTimeRead: true });
  event.received_at = instant(present.now);
  const loop = { ...draftLoop(home.settings, tx, event), attachments: extras.attachments };
  const problem = problemWithRecipient(home.settings, loop.executor, loop.input);
  if (problem) return decline(problem);
  const warning = warningFor(turn, loop.at !== null);
  const isLate = loop.at !== null && Date.parse(loop.at) < tx.now - MINUTE;
  return {
    text: lines(describeStart(turn, loop), isLate && 'I have read this only now, so it comes at once.', note, warning),
    about: { loop: loop.id },
    made: true,
    requests: [{ event, ...extras }],
    isProvisional: !loop.at && !note && !warning,
  };
}

/** A schedule that needs approval is made by a loop. Any other is added at once. */
export function startSchedule(
  turn: Turn,
  wanted: SchedulerInput,
  from: { workspace?: string; untrusted: boolean },
): Response {
  const { home, tx, arrival, present, locale } = turn;
  const { settings } = home;
  const { untrusted, workspace = arrival.folder } = from;
  const draft = draftSchedule(
    settings,
    wanted,
    { id: loopId(arrival.seed), workspace: workspace ?? null, untrusted },
    present,
  );
  if (draft.kind === 'question') {
    const when = wanted.timing && describeRecurrence(wanted.timing, present);
    return ask(draft.question, { needs: 'more words', intent: { tool: 'task', text: wanted.text, when } });
  }
  const { schedule, needsApproval } = draft;
  const problem = problemWithSchedule(settings, schedule, tx.now);
  if (problem) return decline(problem);

  const twin = listSchedules(turn).find(({ config }) => canonical(config) === canonical(schedule.config));
  if (twin && !wanted.replaces && !tx.read(statePaths.schedule(twin.name))?.paused)
    return { text: `I have that already. ${describeSchedule(twin, present)}`, about: { schedule: twin.name } };
  if (needsApproval || untrusted) {
    const { name: executor } = settings.executors.requireDefaultFor('repeating work');
    const request = { text: `Schedule: ${schedule.title}`, executor, input: { ...wanted }, workspace };
    return startLoop(turn, request, { untrusted });
  }
  const { next } = saveSchedule(tx, schedule);
  const text = lines(readBackSchedule(schedule, present, { next, locale }), warningFor(turn, true));
  return { text, about: { schedule: schedule.name }, made: true };
}

/** `typed.text` no longer has the words of its time. */
export function startTask(turn: Turn, typed: Request & { text: string }, timing: Settled | { kind: 'none' }): Response {
  const { settings } = turn.home;
  const prepared = withMaterial(turn, typed);
  if (isResponse(prepared)) return prepared;
  const { request, executor, note, untrusted, attachments } = prepared;
  const isWatch = settings.executors.traitsOf(executor).defaultFor === 'repeating work';
  if (timing.kind !== 'recurring' && !isWatch) {
    const at = timing.kind === 'once' ? timing.at : undefined;
    return startLoop(turn, { ...request, at }, { untrusted, attachments }, note);
  }
  if (timing.kind === 'once')
    return decline('A watch starts at once, and repeats. Say how often, or leave the time out.');
  if (withoutSpokenRequest(attachments ?? []).length) return decline(NO_FILE_IN_SCHEDULE);
  const { text, input, workspace } = request;
  const wanted = {
    text,
    executor: request.executor,
    input,
    timing: timing.kind === 'recurring' ? timing.recurrence : undefined,
  };
  return startSchedule(turn, wanted, { workspace, untrusted });
}

/** The same work again, at another time. */
export function repeatLoop(turn: Turn, loop: Loop, timing: Settled): Response {
  const { executor, input, untrusted, attachments } = loop;
  const name = nameOfLoop(loop);
  const text = name === loop.title ? loop.text : `remind me to ${name}`;
  const workspace = loop.workspace ?? undefined;
  if (timing.kind === 'recurring' && withoutSpokenRequest(attachments ?? []).length)
    return decline(NO_FILE_IN_SCHEDULE);
  if (timing.kind === 'recurring')
    return startSchedule(turn, { text, executor, input, timing: timing.recurrence }, { workspace, untrusted });
  return startLoop(turn, { text, executor, input, workspace, at: timing.at }, { untrusted, attachments });
}
