/** How a loop looks on a terminal. */

import { oneLine, plural } from '../../agents/api/basics.ts';
import { describeAccount, describeCheck, describeReviews, dollars } from '../../agents/api/views.ts';
import type { Check, Glimpse, ShowView, Status, TaskSettings } from '../../schemas/index.ts';
import { revealInvisible } from '../../schemas/invisible.ts';
import { awaitsConsent, type Standing, statusWord } from '../../schemas/wording.ts';
import { commaList, indent, lines, paragraphs, section, table } from './layout.ts';
import { renderMeasurements, renderRuns } from './render-runs.ts';
import { paint, revealedCopy, type Style } from './terminal.ts';
import { shownTime } from './times.ts';

const STATUS_STYLES: Record<Status, Style> = {
  queued: 'dim',
  proposed: 'cyan',
  open: 'cyan',
  running: 'cyan',
  waiting: 'yellow',
  uncertain: 'red',
  done: 'green',
  failed: 'red',
  cancelled: 'dim',
};

export function paintStatus(loop: Standing): string {
  const word = statusWord(loop, (wait) => `waiting: ${wait}`);
  if (loop.interrupted) return paint('red', word);
  return paint(loop.status === 'done' && loop.grade === 'unproven' ? 'yellow' : STATUS_STYLES[loop.status], word);
}

/** The id, the status and the title. Unless the loop is done, the reason and the hint follow. */
export function renderBriefly(loop: Glimpse): string {
  const headline = `${loop.id}  ${paintStatus(loop)}  ${loop.title}`;
  if (loop.status === 'done') return headline;
  const reason = lines(oneLine(loop.why, 400), loop.hint && paint('dim', loop.hint));
  return lines(headline, indent(reason));
}

export const renderLoopTable = (loops: Glimpse[]): string =>
  table(loops.map((loop) => [loop.id, paintStatus(loop), loop.title]));

const renderCheck = (check: Check): string =>
  check.outcome === 'fail' ? `✗ ${check.name}: ${check.detail}` : describeCheck(check);

export const renderChecks = (checks: Check[]): string => section('Checks', lines(...checks.map(renderCheck)));

/** The reviews with their lines, apart from the other checks. */
export function renderHeldChecks(checks: Check[]): { reviews: string; others: string } {
  const others = checks.filter(({ outcome }) => outcome !== 'review');
  return { reviews: section('Held because', describeReviews(checks)), others: renderChecks(others) };
}

function renderCost({ cost_usd, challenger_usd }: ShowView): string {
  const total = `$${cost_usd.toFixed(4)}`;
  return challenger_usd ? `${total}, of which the challenger $${challenger_usd.toFixed(4)}` : total;
}

/** Empty if the request has set nothing. */
export function describeSettings(settings: TaskSettings = {}): string {
  const { base, branch, until, timeout, budget, attempts, minimize, maximize, agents } = settings;
  return commaList(
    base && `from ${base}`,
    branch && `on ${branch}`,
    until && `until ${shownTime(until)}`,
    timeout && `${timeout} a run`,
    budget !== undefined && `at most ${dollars(budget)}`,
    attempts && `at most ${plural(attempts, 'attempt')}`,
    minimize && `minimizing \`${minimize}\``,
    maximize && `maximizing \`${maximize}\``,
    agents && `tried by ${agents.join(' and ')}`,
  );
}

function renderFacts(loop: ShowView): string {
  const rows: string[][] = [];
  const addRow = (name: string, value: string | null | undefined): void => {
    if (value) rows.push([paint('dim', name), value]);
  };
  addRow('executor', `${loop.executor}, ${loop.priority} priority, ${plural(loop.attempts, 'attempt')}`);
  addRow('workspace', loop.workspace);
  addRow('settings', describeSettings(loop.settings));
  addRow('after', loop.after.join(', '));
  if (loop.at) addRow('starts', shownTime(loop.at));
  if (loop.due) addRow('due', shownTime(loop.due));
  addRow('parent', loop.parent);
  addRow('worker', loop.worker);
  if (loop.untrusted) addRow('trust', 'it has read text from outside');
  if (loop.cost_usd) addRow('cost', renderCost(loop));
  for (const { by, granted_at } of loop.approvals ?? []) addRow('approved', `by ${by}, at ${shownTime(granted_at)}`);
  if (loop.receipt) addRow('receipt', `${plural(loop.receipt.parts, 'part')}, at ${shownTime(loop.receipt.at)}`);
  for (const { name, path } of loop.evidence) addRow('evidence', `${path} (${name})`);
  const hasAgentRun = loop.calls.some(
    ({ kind, role }) => kind === 'agent' || role === 'agent' || role === 'challenger',
  );
  if (hasAgentRun) addRow('agent', `\`loop transcript ${loop.id}\` shows what it did`);
  addRow('record', loop.record);
  return table(rows);
}

/** Empty if the checks, or the reason for the status, already say the same. */
function renderFailure({ failure, why }: ShowView): string {
  if (!failure || failure.code === 'checks_failed' || why.includes(failure.message)) return '';
  if (failure.message.startsWith(`${why}\n\n`)) return failure.message.slice(why.length).trim();
  return section('Last failure', failure.message);
}

function renderLearned({ learned = [] }: ShowView): string {
  const described = learned.map(({ id, text, proposed }) =>
    proposed
      ? `Proposed: ${revealInvisible(text)}\n${paint('dim', `\`loop remember --keep ${id}\` keeps it, and \`--forget ${id}\` declines it.`)}`
      : `Kept as ${id}: ${text}`,
  );
  return section('Learned', lines(...described));
}

export function renderLoop(view: ShowView): string {
  const loop = awaitsConsent(view) ? revealedCopy(view) : view;
  const held = loop.waiting_for === 'approval' ? renderHeldChecks(loop.checks) : undefined;
  // A done loop's summary already ends with these words.
  const account = loop.status === 'done' ? undefined : (loop.account ?? undefined);
  return paragraphs(
    renderBriefly(loop),
    held?.reviews,
    describeAccount({ account }),
    loop.held_branch && `It is on the branch ${loop.held_branch}, for you to look at.`,
    loop.news,
    loop.text !== loop.title && section('Request', loop.text),
    section('Your notes', lines(...(loop.notes ?? []))),
    loop.effect && loop.status !== 'done' ? section('It will', loop.effect) : loop.summary,
    renderFailure(loop),
    held ? held.others : renderChecks(loop.checks),
    lines(...loop.remarks.map((remark) => paint('yellow', remark))),
    renderLearned(loop),
    section('Steps', renderLoopTable(loop.children)),
    renderMeasurements(loop.measurements),
    renderRuns(loop.runs),
    renderFacts(loop),
  );
}
