/** Finds loops, open or closed, by their words and by filters. */

import type { ListView, LoopSummary } from '../../../schemas/index.ts';
import { usageError } from '../../base/errors.ts';
import { listAllSchedules } from '../../loops/schedules.ts';
import { runningAmong } from '../../policy/ranking.ts';
import { isClosed } from '../../policy/transitions.ts';
import type { LoopFinder } from '../../requests/lookup.ts';
import { listEntryOf, unclosedLoops } from '../list.ts';
import { Batch, type Facts, partsOf } from './batch.ts';
import { closedBatches } from './closed.ts';
import type { Choices, Filters, Period } from './filters.ts';
import { FILTER_NAMES, readPeriod, testOfPeriod, testOfValues } from './filters.ts';
import { termsOf } from './words.ts';

interface Row {
  facts: Facts;
  batch: Batch;
  index: number;
  hasTerms: boolean;
}

export interface Search extends Filters {
  /** How many of the latest matches to pass over. */
  offset?: number;
  limit?: number;
  /** Where a workspace's relative path starts. By default, the home. */
  folder?: string;
}

export interface Found extends Period {
  /** The one that moved last comes first. */
  loops: LoopSummary[];
  /** All the matches, whatever the offset and the limit. */
  total: number;
  /** The ids of the matches that a report does not count, because it counts their steps. */
  parents: Set<string>;
  choices: Choices;
}

function openBatch(finder: LoopFinder): Batch {
  const { store } = finder;
  const loops = unclosedLoops(finder);
  const running = runningAmong(store.summaries());
  const parts = partsOf(store, loops, (loop) => listEntryOf(store, loop, running));
  return new Batch((name) => parts[name]);
}

/** Every loop once, in the order in which they first closed, and then the open ones. */
export function readRows(finder: LoopFinder, withClosed: boolean, terms: string[] = []): Row[] {
  // This comes first because it brings the store up to date.
  const open = openBatch(finder);
  const rows = new Map<string, Row>();
  for (const batch of withClosed ? [...closedBatches(finder.store), open] : [open]) {
    const found = terms.length ? batch.find(terms) : undefined;
    for (const [index, facts] of batch.facts().entries()) {
      // A later copy of a loop replaces an earlier one.
      rows.set(facts.id, { facts, batch, index, hasTerms: !found || found[index] === true });
    }
  }
  return [...rows.values()];
}

/** In the same order. Each batch is read once. */
export function entriesOf(rows: Row[]): LoopSummary[] {
  const entriesByBatch = new Map<Batch, LoopSummary[]>();
  return rows.flatMap(({ batch, index }) => {
    const entries = entriesByBatch.get(batch) ?? batch.entries();
    entriesByBatch.set(batch, entries);
    return entries[index] ?? [];
  });
}

export const latestFirst = (rows: Row[]): Row[] => rows.toSorted((a, b) => a.facts.moved - b.facts.moved).reverse();

function choicesAmong({ store, settings }: LoopFinder, rows: Row[]): Choices {
  const executors = new Set(settings.executors.names());
  const { workspaces: configured, default_workspace } = settings.config.loops;
  const workspaces = new Set(Object.keys(configured));
  if (default_workspace) workspaces.add(default_workspace);
  const schedules = new Set(listAllSchedules(store, settings.config).map(({ name }) => name));
  for (const { facts } of rows) {
    executors.add(facts.executor);
    if (facts.workspace) workspaces.add(facts.workspace);
    if (facts.schedule) schedules.add(facts.schedule);
  }
  return { executor: [...executors], workspace: [...workspaces], schedule: [...schedules] };
}

/** A report counts a loop only if no step beneath it ended in the same way in the same period. */
export function parentsAmong(matches: Row[], all: Row[], isInPeriod: (facts: Facts) => boolean): Set<string> {
  const keyOf = (id: string, { status }: Facts): string => `${id} ${isClosed(status) ? status : 'open'}`;
  const steps = all.map(({ facts }) => facts).filter(({ parent }) => parent);
  if (!steps.length) return new Set();
  const parentOf = new Map(steps.map(({ id, parent }) => [id, parent]));
  const withSteps = new Set<string>();
  for (const step of steps.filter(isInPeriod)) {
    for (let id = step.parent; id && !withSteps.has(keyOf(id, step)); id = parentOf.get(id)) {
      withSteps.add(keyOf(id, step));
    }
  }
  const parents = matches.filter(({ facts }) => withSteps.has(keyOf(facts.id, facts)));
  return new Set(parents.map(({ facts }) => facts.id));
}

export function search(finder: LoopFinder, query: Search): Found {
  const { store, settings } = finder;
  const { text = '', offset = 0, limit = Number.POSITIVE_INFINITY, folder = settings.home } = query;
  const period = readPeriod(query, store.present);
  const rows = readRows(finder, true, termsOf(text));
  const choices = choicesAmong(finder, rows);
  const isInPeriod = testOfPeriod(period);
  const hasValues = testOfValues(settings, query, choices, folder);
  const matches = rows.filter(({ facts, hasTerms }) => hasTerms && isInPeriod(facts) && hasValues(facts));
  return {
    ...period,
    loops: entriesOf(latestFirst(matches).slice(offset, offset + limit)),
    total: matches.length,
    parents: parentsAmong(matches, rows, isInPeriod),
    choices,
  };
}

/** The open loops, or all. The oldest comes first. */
export function list(finder: LoopFinder, withClosed: boolean): ListView {
  const entries = entriesOf(readRows(finder, withClosed));
  return entries.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
}

export interface ListOptions extends Filters {
  /** Adds the closed loops. Any filter does so too. */
  all?: boolean;
  /** Keeps only this many of the latest. */
  limit?: number;
}

export const hasFilter = (filters: Filters): boolean => FILTER_NAMES.some((name) => filters[name] !== undefined);

/** A program's options have been through no parser. */
function requireWellFormed(options: ListOptions): void {
  const { limit } = options;
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0)) {
    throw usageError(
      'usage',
      `The limit must be a whole number above 0, not ${JSON.stringify(limit)}.`,
      'For example, 100.',
    );
  }
  for (const name of FILTER_NAMES) {
    const value = options[name];
    const values = Array.isArray(value) && !['text', 'since', 'until'].includes(name) ? value : [value];
    if (value === undefined || values.every((each) => typeof each === 'string')) continue;
    throw usageError('usage', `The filter ${name} must be a string.`, 'Give one, or leave it out.');
  }
}

/** What `list` gives by every way in. `loops` has the latest last, and `total` also counts what the limit cut. */
export function listLoops(
  finder: LoopFinder,
  options: ListOptions,
  folder?: string,
): Period & { loops: ListView; total: number } {
  requireWellFormed(options);
  const { all = false, limit } = options;
  if (hasFilter(options)) {
    const { loops, total, since, until } = search(finder, { ...options, offset: 0, folder });
    return { loops: loops.reverse(), total, since, until };
  }
  if (all && limit) {
    // Unlike a search, this needs nothing of the configuration, which may be broken.
    const rows = readRows(finder, true);
    return { loops: entriesOf(latestFirst(rows).slice(0, limit)).reverse(), total: rows.length };
  }
  const loops = list(finder, all);
  return { loops: limit ? loops.slice(-limit) : loops, total: loops.length };
}

/** For each schedule that has run, by its name: up to `limit` of its loops, the latest first, and how many it has. */
export function runsBySchedule(finder: LoopFinder, limit: number): Map<string, { latest: ListView; total: number }> {
  const rowsByName = new Map<string, Row[]>();
  for (const row of readRows(finder, true)) {
    const { schedule } = row.facts;
    if (!schedule) continue;
    const rows = rowsByName.get(schedule) ?? [];
    rows.push(row);
    rowsByName.set(schedule, rows);
  }
  const runsOf = (rows: Row[]) => ({ latest: entriesOf(latestFirst(rows).slice(0, limit)), total: rows.length });
  return new Map([...rowsByName].map(([name, rows]) => [name, runsOf(rows)]));
}
