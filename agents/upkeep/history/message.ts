/** The message of a commit of state/. It says what happened, and gives the request, the answer and the verdict. */

import type { Loop, WaitingFor } from '../../../schemas/index.ts';
import { dollars } from '../../../schemas/wording.ts';
import { isPresent } from '../../base/lists.ts';
import { capitalise, clip, oneLine, plural, printable } from '../../base/text.ts';
import { answerOf, gradeOf, verifiedAttemptOf } from '../../loops/records.ts';
import { alertOfWatch } from '../../loops/watch-news.ts';
import type { StagedFile } from '../../store/commits.ts';
import type { DatedFact } from '../../store/history.ts';
import type { Snapshot } from '../../store/reader.ts';

export interface Happening {
  /** The journal entry in which it happened. */
  seq: number;
  /** Oldest first. Those from before `seq` led up to it. */
  facts: DatedFact[];
  files: StagedFile[];
}

const LONGEST_IN_SUBJECT = 72;
const LONGEST_LINE = 300;
const MOST_LINES_IN_FIELD = 4;
const MOST_LINES_IN_CHANGE = 20;
const MOST_LISTED = 50;

/** When one entry has several facts, the subject names the one whose type comes first here. */
const HEADLINE_ORDER = [
  'adopted',
  'copied',
  'repaired',
  'paused',
  'resumed',
  'uncertain',
  'failed',
  'done',
  'cancelled',
  'approved',
  'rejected',
  'answered',
  'resolved',
  'retried',
  'accepted',
  'edited',
  'damaged',
  'waiting',
  'created',
];

/** These say no more than the loop's status does, so only the latest is told. */
const STATUS_TYPES = ['created', 'waiting', 'uncertain', 'done', 'failed', 'cancelled'];

const WAITS: Record<WaitingFor, string> = {
  approval: 'Needs approval',
  answer: 'Needs an answer',
  setup: 'Needs set-up',
  budget: 'Waits for the budget',
  usage_limit: 'Waits for a usage limit',
  retry: 'Will be tried again',
  time: 'Waits for its time',
  dependency: 'Waits for other work',
  worker: 'With a worker',
};

function chooseHeadline(state: Snapshot, { seq, facts }: Happening): DatedFact | undefined {
  const own = facts.filter((fact) => fact.seq === seq);
  const type = HEADLINE_ORDER.find((each) => own.some((fact) => fact.type === each)) ?? own.at(-1)?.type;
  const candidates = own.filter((fact) => fact.type === type);
  // A parent speaks for its steps.
  return candidates.find(({ loop }) => !loop || !state.loop(loop)?.parent) ?? candidates[0];
}

/** For a watch's run that is done: what the owner was told had changed, if anything. */
function changeSeenBy(state: Snapshot, loop: Loop): string | undefined {
  const watch = loop.recurs?.watch;
  const answer = watch && answerOf(state, loop);
  const alert = answer && alertOfWatch(state, loop, watch, answer);
  return alert?.kind === 'change' ? alert.text : undefined;
}

/** Undefined if the fact's own words say it better. */
function describeOutcome(state: Snapshot, { type }: DatedFact, loop: Loop): string | undefined {
  if (type === 'created') return loop.status === 'proposed' ? 'Proposed' : 'Requested';
  if (type === 'done') return `${changeSeenBy(state, loop) ? 'Changed' : 'Done'}, ${gradeOf(state, loop)}`;
  if (type !== 'waiting') return HEADLINE_ORDER.includes(type) ? capitalise(type) : undefined;
  return describeWait(loop);
}

function describeWait(loop: Loop): string {
  if (loop.approval?.state === 'expired') return 'Approval expired';
  if (loop.waiting_for === 'dependency' && loop.children.length) return `Has ${plural(loop.children.length, 'step')}`;
  return loop.waiting_for ? WAITS[loop.waiting_for] : 'Ready';
}

function describeFact(state: Snapshot, fact: DatedFact, longest: number): string {
  const loop = fact.loop ? state.loop(fact.loop) : undefined;
  if (!loop) return oneLine(fact.says, longest);
  const outcome = describeOutcome(state, fact, loop) ?? capitalise(oneLine(fact.says, longest));
  return `${outcome}: ${oneLine(loop.title, longest)} (${loop.id})`;
}

/** Later lines are indented, so that nobody's text can pass for a field of the message. */
function field(label: string, text: string | undefined, mostLines = MOST_LINES_IN_FIELD): string | undefined {
  const lines = text?.split('\n').filter((line) => line.trim());
  if (!lines?.length) return undefined;
  const shown = lines.slice(0, mostLines).map((line) => clip(line, LONGEST_LINE));
  const rest = lines.length - shown.length;
  const more = rest ? ` […and ${plural(rest, 'line')} more]` : '';
  return `${label}: ${shown.join('\n  ')}${more}`;
}

/** Only the fields that say something. */
function describeLoop(state: Snapshot, loop: Loop): (string | undefined)[] {
  const verified = loop.status === 'done' || loop.approval ? verifiedAttemptOf(state, loop) : undefined;
  // A step's own text may be a template, which its action has filled in.
  const request = verified?.action.text ?? loop.text;
  const answer = answerOf(state, loop) ?? verified?.result;
  const proposal = loop.status === 'done' ? undefined : verified?.proposal?.says;
  const verdict = verified && `${gradeOf(state, loop)}. ${loop.why}`;
  return [
    field('Request', request === loop.title ? undefined : request),
    proposal ? field('Proposal', proposal) : field('Answer', answer?.summary),
    field('Change', changeSeenBy(state, loop), MOST_LINES_IN_CHANGE),
    verdict ? field('Verdict', verdict) : field('Why', loop.status === 'open' ? undefined : loop.why),
    field('Cost', loop.spent_usd ? dollars(loop.spent_usd) : undefined),
  ];
}

/** Of the facts that give a loop's status, only the latest. */
function withoutPastStatuses(facts: DatedFact[]): DatedFact[] {
  const statuses = facts.filter(({ type }) => STATUS_TYPES.includes(type));
  const latest = new Map(statuses.map((fact) => [fact.loop, fact]));
  return facts.filter((fact) => !STATUS_TYPES.includes(fact.type) || latest.get(fact.loop) === fact);
}

/** Undefined if the subject and the fields have said it all. */
function describeInList(state: Snapshot, fact: DatedFact, headline: DatedFact): string | undefined {
  const isOfSameLoop = fact.loop !== null && fact.loop === headline.loop;
  if (isOfSameLoop) return STATUS_TYPES.includes(fact.type) ? undefined : capitalise(oneLine(fact.says, LONGEST_LINE));
  const isWholeInSubject = fact === headline && fact.says.length <= LONGEST_IN_SUBJECT;
  return isWholeInSubject ? undefined : describeFact(state, fact, LONGEST_LINE);
}

/** What the owner did on the way, and what else happened in the same entry. */
function listFacts(state: Snapshot, facts: DatedFact[], headline: DatedFact): string[] {
  const current = withoutPastStatuses(facts);
  const lines = current.slice(0, MOST_LISTED).map((fact) => describeInList(state, fact, headline));
  if (current.length > MOST_LISTED) lines.push(`and ${current.length - MOST_LISTED} more, in \`loop log\``);
  return lines.filter(isPresent).map((line) => `- ${line}`);
}

function describeHappening(state: Snapshot, happening: Happening): { subject: string; body: string[] } {
  const headline = chooseHeadline(state, happening);
  if (!headline) {
    const isMemory = happening.files.every(({ path }) => path.startsWith('memory/'));
    return { subject: isMemory ? 'The memory was edited' : 'Brought the files up to date', body: [] };
  }
  const alike = happening.facts.filter(({ seq, type }) => seq === headline.seq && type === headline.type);
  const more = alike.length > 1 ? `, and ${alike.length - 1} more` : '';
  const loop = headline.loop ? state.loop(headline.loop) : undefined;
  const fields = loop && STATUS_TYPES.includes(headline.type) ? describeLoop(state, loop).filter(isPresent) : [];
  return {
    subject: describeFact(state, headline, LONGEST_IN_SUBJECT) + more,
    body: [...fields, ...listFacts(state, happening.facts, headline)],
  };
}

export function composeMessage(state: Snapshot, happening: Happening): string {
  const { subject, body } = describeHappening(state, happening);
  const paragraphs = [subject, body.join('\n'), `Journal-Entry: ${happening.seq}`];
  return printable(`${paragraphs.filter(Boolean).join('\n\n')}\n`).toWellFormed();
}
