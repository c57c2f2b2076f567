/** Words for the values that the core, the commands and the page all show. It uses nothing of Node's. */
import type { Check, Glimpse, Grade, ReportNeed, WaitingFor } from './generated/types.ts';

/** The best comes first. */
export const GRADES: Grade[] = ['confirmed', 'tested', 'reviewed', 'unproven'];

export const withCommas = (count: number): string => count.toLocaleString('en-US');

export function dollars(usd: number): string {
  const decimals = usd > 0 && usd < 0.1 ? 4 : 2;
  return `$${usd.toFixed(decimals)}`;
}

export const describeReserved = (usd: number): string => `${dollars(usd)} is set aside for work under way.`;

export function describeSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export type Standing = Pick<Glimpse, 'status' | 'waiting_for' | 'phase' | 'interrupted' | 'grade'>;

/** A loop whose verified effect is on its way is stored as `open` or `running`, and shown as "delivering". */
export function statusWord(loop: Standing, describeWait: (wait: WaitingFor) => string): string {
  const { status, waiting_for, phase, interrupted, grade } = loop;
  if (interrupted) return 'interrupted';
  const activity = phase === 'delivering' ? phase : status;
  const word = waiting_for ? describeWait(waiting_for) : activity;
  return grade ? `${word}, ${grade}` : word;
}

/** The owner is asked to agree to it, so whatever shows it must reveal its invisible characters. */
export const awaitsConsent = ({ status, waiting_for }: Pick<Glimpse, 'status' | 'waiting_for'>): boolean =>
  status === 'proposed' || waiting_for === 'approval';

/** The reason for an approval that has no particular one. */
export const ROUTINE_APPROVAL = 'An effect of this kind needs your approval.';

/** The paragraph that follows a change's summary, with the break before it. */
export const accountParagraph = (account: string): string => `\n\nThe agent says: ${account}`;

/** The name of the check that tells of an item that a backlog gave up. */
export const LEFT_OUT = 'left out';

/** The start of a challenger's check that passes without having shown anything. */
export const CONFIRMS_NOTHING = 'It confirms nothing.';

/** A check can pass and still name a gap: a missing test that was excused, or items that a backlog left out. */
export const namesGap = ({ name, detail }: Check): boolean =>
  name === 'proof' || name.toLowerCase().includes(LEFT_OUT) || detail.startsWith(CONFIRMS_NOTHING);

/** What is stuck or uncertain comes first, since the owner does not expect it. */
export const NEEDS_IN_ORDER: ReportNeed[] = [
  'uncertain',
  'blocked_delivery',
  'setup',
  'budget',
  'retry',
  'failed_dependency',
  'expired_approval',
  'answer',
  'approval',
  'proposed',
];

const COUNTED_NEEDS: Record<ReportNeed, [one: string, several?: string]> = {
  uncertain: ['uncertain'],
  blocked_delivery: ['blocked'],
  setup: ['needs set-up', 'need set-up'],
  budget: ['over budget'],
  retry: ['needs a retry', 'need a retry'],
  failed_dependency: ['cannot start'],
  expired_approval: ['expired'],
  answer: ['question', 'questions'],
  approval: ['approval', 'approvals'],
  proposed: ['proposed'],
};

export interface NeedCount {
  need: ReportNeed;
  count: number;
}

/** Only the kinds that there are, in the order above. */
export function countByNeed(loops: { need: ReportNeed | null }[]): NeedCount[] {
  const counts = NEEDS_IN_ORDER.map((need) => ({ need, count: loops.filter((loop) => loop.need === need).length }));
  return counts.filter(({ count }) => count > 0);
}

export function describeNeedCount({ need, count }: NeedCount): string {
  const [one, several = one] = COUNTED_NEEDS[need];
  return `${withCommas(count)} ${count === 1 ? one : several}`;
}
