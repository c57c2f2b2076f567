/** Reads the open issues with a GitHub label. Other people wrote their titles, so the items are untrusted. */

import type { Forge } from '../../../capabilities/forge.ts';
import { PAGE_SIZE } from '../../../shared/paging.ts';
import { badInput, isRefusal } from '../../../shared/refusal.ts';
import { arrange, type Backlog, type Draft, MOST_ITEMS } from './items.ts';
import { noteOn, quote } from './messages.ts';
import { NOT_DENIED } from './needs.ts';
import { readOutline, withoutCode } from './outline.ts';

const ISSUES = 'repos/{owner}/{repo}/issues';
/** Anyone can write an issue that names thousands of others. */
const MOST_LOOKUPS = 50;
const DECLARED_NEEDS = new RegExp(
  String.raw`${NOT_DENIED}(?:depends[ -]on|blocked[ -]by)(?:(?:[\s:,&*_-]|and|issues?|\[[ x]\]){0,20}#\d{1,9}\b)+`,
  'giu',
);

/** GitHub also lists a pull request as an issue. */
interface Issue {
  number: number;
  title: string;
  body: string | null;
  state: string;
  pull_request?: object;
}

/** It stops once there are too many for a backlog. */
async function listIssues(label: string, folder: string, forge: Forge): Promise<Issue[]> {
  const query = `labels=${encodeURIComponent(label)}&state=open&sort=created&direction=asc&per_page=${PAGE_SIZE}`;
  // An issue is on two pages if an older one gets the label between the requests.
  const issues = new Map<number, Issue>();
  for (let page = 1; issues.size <= MOST_ITEMS; page++) {
    const found = await forge.api<Issue[]>(folder, `${ISSUES}?${query}&page=${page}`);
    for (const issue of found) if (!issue.pull_request) issues.set(issue.number, issue);
    if (found.length < PAGE_SIZE) break;
  }
  return [...issues.values()];
}

/** Code and comments are passed over: an issue template's comment often has an example. */
function needsOf({ number, body }: Issue): number[] {
  const prose = withoutCode(readOutline(body ?? ''));
  const numbers = (prose.match(DECLARED_NEEDS) ?? []).flatMap((note) => note.match(/\d+/g) ?? []).map(Number);
  return [...new Set(numbers)].filter((needed) => needed !== number);
}

async function fetchState(number: number, folder: string, forge: Forge): Promise<string> {
  try {
    const issue = await forge.api<Issue>(folder, `${ISSUES}/${number}`);
    return issue.state;
  } catch (error) {
    if (isRefusal(error)) return 'missing';
    throw error;
  }
}

/** `needs` are pairs of an issue and what it needs. One that is closed is met, and gets no note. */
async function noteOutsideNeeds(needs: [number, number][], folder: string, forge: Forge): Promise<string[]> {
  const states = new Map<number, string>();
  for (const [, needed] of needs) {
    if (!states.has(needed) && states.size < MOST_LOOKUPS) states.set(needed, await fetchState(needed, folder, forge));
  }
  const inState = (state?: string): string[] =>
    needs.filter(([, needed]) => states.get(needed) === state).map(([issue, needed]) => `#${issue} needs #${needed}`);
  return [
    ...noteOn(
      inState('open'),
      'need is open but outside the label, and is not waited for',
      'needs are open but outside the label, and are not waited for',
    ),
    ...noteOn(inState('missing'), 'need names no issue, and is ignored', 'needs name no issue, and are ignored'),
    ...noteOn(
      inState(undefined),
      'more need is outside the label, and was not looked up',
      'more needs are outside the label, and were not looked up',
    ),
  ];
}

export async function readLabel(label: string, folder: string, forge: Forge): Promise<Backlog> {
  if (!label.trim()) throw badInput('The label is empty.', 'Give the name of a label.');
  if (label.includes(',')) {
    throw badInput(
      `GitHub would read ${quote(label)} as several labels.`,
      'Give one label, with no comma in its name.',
    );
  }
  const issues = await listIssues(label, folder, forge);
  if (!issues.length) return arrange([], { notes: [`No open issue has the label ${quote(label)}.`] });
  const labelled = new Set(issues.map(({ number }) => number));
  const drafts: Draft[] = [];
  const outside: [number, number][] = [];
  for (const issue of issues) {
    const { number, title } = issue;
    const needs: string[] = [];
    for (const needed of needsOf(issue)) {
      if (labelled.has(needed)) needs.push(String(needed));
      else outside.push([number, needed]);
    }
    drafts.push({ id: String(number), identity: `issue ${number}`, title: `Fix #${number}: ${title}`, needs });
  }
  const backlog = arrange(drafts);
  return { ...backlog, notes: [...backlog.notes, ...(await noteOutsideNeeds(outside, folder, forge))] };
}
