/** Reads the filters of a search as they were typed. A wrong value is an error that names the right ones. */

import { basename } from 'node:path';
import type { Status } from '../../../schemas/index.ts';
import { GRADES } from '../../../schemas/wording.ts';
import { isFolder } from '../../base/disk.ts';
import { usageError } from '../../base/errors.ts';
import { absolutePath } from '../../base/paths.ts';
import { clip, nearest } from '../../base/text.ts';
import { localTime, type Present } from '../../base/time.ts';
import { parseUntil, parseWhen } from '../../base/when/index.ts';
import { findWorkspace } from '../../config/workspaces.ts';
import type { Settings } from '../../runtime/settings.ts';
import type { Facts } from './batch.ts';

/** A loop may have any one of them. A string may hold several, with commas between. */
type Values = string | string[];

/** A loop must pass every one that is given. */
export interface Filters {
  /** Words, and phrases in double quotes, that are all in its id, title, request or answer. */
  text?: string;
  status?: Values;
  grade?: Values;
  executor?: Values;
  /** A name or a folder. */
  workspace?: Values;
  /** The name of the schedule that started it. */
  schedule?: Values;
  /** When it closed or last moved, such as `monday` or `12h`. */
  since?: string;
  /** A day includes all of that day. */
  until?: string;
}

export const FILTER_NAMES = ['text', 'status', 'grade', 'executor', 'workspace', 'schedule', 'since', 'until'] as const;

export const STATUSES: Status[] = [
  'queued',
  'proposed',
  'open',
  'running',
  'waiting',
  'uncertain',
  'done',
  'failed',
  'cancelled',
];

/** What the filters that depend on the home can be: whatever is configured, and whatever a loop has. */
export type Choices = Record<'executor' | 'workspace' | 'schedule', string[]>;

const MOST_NAMED = 30;

const splitAtCommas = (values: Values = []): string[] =>
  [values]
    .flat()
    .flatMap((value) => value.split(','))
    .map((value) => value.trim())
    .filter(Boolean);

function unknownValue(filter: string, typed: string, known: string[]): Error {
  const message = `There is no ${filter} "${clip(typed, 200)}".`;
  if (!known.length) return usageError('usage', message, 'This home has none yet.');
  const others = known.length > MOST_NAMED ? `, and ${known.length - MOST_NAMED} more` : '';
  const choices = `${known.slice(0, MOST_NAMED).join(', ')}${others}`;
  return usageError('usage', message, `Did you mean "${nearest(typed, known)}"? Choose from ${choices}.`);
}

/** Case is ignored. */
function readChoices(filter: string, values: Values | undefined, known: string[]): string[] {
  return splitAtCommas(values).flatMap((typed) => {
    const named = known.filter((each) => each.toLowerCase() === typed.toLowerCase());
    if (!named.length) throw unknownValue(filter, typed, known);
    return named;
  });
}

/** Those of the `known` names and paths that are the workspace which was typed. A relative path starts at `folder`. */
function readWorkspace({ home, config }: Settings, typed: string, known: string[], folder: string): string[] {
  const folderOf = (reference: string): string => findWorkspace(home, config.loops, reference)?.path ?? reference;
  const asPath = absolutePath(typed, folder);
  const wanted = folderOf(known.includes(typed) ? typed : asPath);
  const same = known.filter((each) => folderOf(each) === wanted);
  if (same.length) return same;
  const byLastPart = known.filter((each) => basename(folderOf(each)) === typed);
  if (byLastPart.length) return byLastPart;
  if (isFolder(asPath)) return [asPath];
  throw unknownValue('workspace', typed, known);
}

/** It includes undefined, which a loop has for the default workspace, if that one is meant. */
function readWorkspaces(
  settings: Settings,
  values: Values = [],
  known: string[],
  folder: string,
): Facts['workspace'][] {
  // A folder's own name may have a comma in it.
  const isOne = (typed: string): boolean => known.includes(typed) || isFolder(absolutePath(typed, folder));
  const each = [values].flat().flatMap((typed) => (typed && isOne(typed) ? typed : splitAtCommas(typed)));
  const named = each.flatMap((typed) => readWorkspace(settings, typed, known, folder));
  const usual = settings.config.loops.default_workspace;
  return usual && named.includes(usual) ? [...named, undefined] : named;
}

/** Both ends are included. */
export interface Period {
  since?: string;
  until?: string;
}

export function readPeriod(filters: Filters, present: Present): Period {
  const since = filters.since ? parseWhen(filters.since, present, -1) : undefined;
  const until = filters.until ? parseUntil(filters.until, present) : undefined;
  if (since && until && until < since) {
    const [start, end] = [since, until].map((at) => localTime(at, present.zone));
    const message = `The period would end at ${end}, before it starts at ${start}.`;
    throw usageError('bad_time', message, 'Swap them, or give dates. A weekday means the latest one that has come.');
  }
  return { since, until };
}

export function testOfPeriod({ since, until }: Period): (facts: Facts) => boolean {
  const start = since ? Date.parse(since) : Number.NEGATIVE_INFINITY;
  const end = until ? Date.parse(until) : Number.POSITIVE_INFINITY;
  return ({ moved }) => moved >= start && moved <= end;
}

/** The test of all the filters but the text and the period. */
export function testOfValues(
  settings: Settings,
  filters: Filters,
  choices: Choices,
  folder: string,
): (facts: Facts) => boolean {
  const wanted: [keyof Facts, unknown[]][] = [
    ['status', readChoices('status', filters.status, STATUSES)],
    ['grade', readChoices('grade', filters.grade, GRADES)],
    ['executor', readChoices('executor', filters.executor, choices.executor)],
    ['schedule', readChoices('schedule', filters.schedule, choices.schedule)],
    ['workspace', readWorkspaces(settings, filters.workspace, choices.workspace, folder)],
  ];
  const given = wanted.filter(([, values]) => values.length);
  return (facts) => given.every(([name, values]) => values.includes(facts[name]));
}
