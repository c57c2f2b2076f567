/** The JSON of the first screen and the pages behind its figures. Like shapes.ts, it imports none of Node's types. */

import type {
  CostRow,
  CostView,
  Grade,
  LoopSummary,
  Notice,
  ReportEntry,
  ReportView,
  ShowView,
  StatusView,
} from '../../schemas/generated/types.ts';
import type { NeedCount } from '../../schemas/wording.ts';

/** The first of a list, and how many it has in all. */
export interface Some<Item> {
  shown: Item[];
  total: number;
}

export interface OpenLoop extends Omit<ReportEntry, 'children'> {
  /** The workflow or backlog that it is a step of. */
  within?: Pick<ReportEntry, 'id' | 'title'>;
}

export interface Need extends OpenLoop {
  approval: ShowView['approval'];
  hasSteps: boolean;
  /** All that would be approved. Null if it has to be reviewed on the loop's page. */
  wholeEffect: string | null;
}

/** How things stand at present, whatever the period. */
export interface Now extends Pick<ReportView, 'paused' | 'incidents' | 'warnings' | 'proposed_facts' | 'queued'> {
  /** The most pressing first. If the query has a `need`, only those of that kind. */
  needs: Some<Need>;
  /** Of every kind, whatever the query. */
  needCounts: NeedCount[];
  /** Every loop that is running or interrupted, with its latest line of progress. */
  running: (OpenLoop & Partial<Pick<StatusView['running'][number], 'latest'>>)[];
  /** The other open loops. */
  waiting: Some<OpenLoop>;
}

export interface Span {
  since: string;
  until: string;
}

export interface ShownNotice extends Pick<Notice, 'id' | 'kind' | 'loop' | 'text' | 'undelivered'> {
  at: string;
  /** The incident that it reports has ended. */
  isCleared: boolean;
}

export interface Spending {
  total: CostRow;
  /** What is set aside for calls under way. They are in none of the other figures but the budgets. */
  reservedUsd: number;
  /** A command such as `loop verify` also made calls, which only `loop cost` counts. */
  hasOtherCalls: boolean;
  budgets: CostView['budgets'];
  /** The dearest first. */
  loops: Some<CostRow & { title: string }>;
}

interface Ended extends Some<LoopSummary> {
  grades: Partial<Record<Grade, number>>;
}

/** What a period brought. As in a report, a parent is not counted as well as its steps. */
export interface Outcomes extends Span, Record<'done' | 'failed' | 'cancelled', Ended> {
  /** Those that say something which the rest of the screen does not. */
  news: Some<ShownNotice>;
  noticeCount: number;
  spending: Spending;
}

export interface Notices extends Span, Some<ShownNotice> {}

export interface CostBreakdown extends Span, Spending, Record<'days' | 'models' | 'agents', CostRow[]> {}
