/** Reads how a request is put: its leading verb, or its being a question. Words in the middle of it do not count. */

import type { Wording } from '../../executors/traits.ts';
import { isPresent } from '../base/lists.ts';
import { oneLine } from '../base/text.ts';
import type { ExecutorTable } from './executor-table.ts';

const COURTESY =
  /^(?:(?:please|pls|kindly|hey|hi|ok|okay|now|also|then|and|just|todo|task|urgent|let['’]?s|try to|help me(?: to)?|go and|(?:can|could|would|will) you|(?:i|we)(?: need|['’]d like| would like| want)(?: you)? to|we should)\b[\s,:!]*)+/i;
const BETWEEN_JOBS = /[,;.]\s+|\n|\s(?:and then|then|and)\s/;
const ARTICLES = ['a', 'an', 'the', 'my', 'our'];
const STRONGEST_FIRST: Wording['strength'][] = ['phrase', 'verb', 'question', 'hint'];
const LONGEST_TITLE = 80;

/** The request without the politeness that leads up to it. */
export const withoutCourtesy = (text: string): string => text.replace(/^[\s#>*-]+/, '').replace(COURTESY, '');

const ASKING =
  /^(?:wh?at|why|how|where|when|which|who|whose)(?:['’]?s)?\b|^(?:is|are|was|were|does|did|do (?:i|we|you))\b/i;

/** "Can you fix it?" is an order, for all its question mark. */
export function isQuestion(text: string): boolean {
  const request = withoutCourtesy(text.slice(0, 500));
  const isPoliteOrder = /^(?:\w+[,!]? )?(?:can|could|would|will) (?:you|u)\b/i.test(text);
  return ASKING.test(request) || (!isPoliteOrder && text.trimEnd().endsWith('?'));
}

function firstLineOf(text: string): string {
  const [firstLine = ''] = withoutCourtesy(text.slice(0, 500)).toLowerCase().split('\n');
  return firstLine;
}

/** The executor whose `orderWording` trait claims the request, if any does. */
export function executorByOrder(executors: ExecutorTable, text: string): string | undefined {
  const firstLine = firstLineOf(text);
  const claims = ({ name }: { name: string }): boolean =>
    executors.traitsOf(name).orderWording?.some((pattern) => pattern.test(firstLine)) ?? false;
  return executors.all().find(claims)?.name;
}

/** The executor whose `wording` trait claims the request most strongly, if any claims it. */
export function executorByWording(executors: ExecutorTable, text: string): string | undefined {
  const firstLine = firstLineOf(text);
  for (const strength of STRONGEST_FIRST) {
    for (const { name } of executors.all()) {
      const { wording = [] } = executors.traitsOf(name);
      if (wording.some((each) => each.strength === strength && each.pattern.test(firstLine))) return name;
    }
  }
  return undefined;
}

/** Whether the request asks for several kinds of work, as "find out why, fix it, then tell the team" does. */
export function isCompound(executors: ExecutorTable, text: string): boolean {
  const claimant = executorByWording(executors, text);
  if (claimant && executors.traitsOf(claimant).quotesRequest) return false;
  if (/\?\s*$/.test(text)) return false;
  const clauses = text.slice(0, 2000).split(BETWEEN_JOBS);
  const claimants = clauses.map((clause) => executorByWording(executors, clause)).filter(isPresent);
  return new Set(claimants).size > 1;
}

function firstTwoWords(text: string): string[] {
  const opening = withoutCourtesy(text.slice(0, 200)).toLowerCase();
  const words = opening.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !ARTICLES.includes(word)).slice(0, 2);
}

/** The executor that has an example with the same first two words as the request, if any has. */
export function executorByExample(executors: ExecutorTable, text: string): string | undefined {
  const opening = firstTwoWords(text);
  const opensAlike = (example: string): boolean =>
    firstTwoWords(example).every((word, index) => word === opening[index]);
  return executors.all().find(({ examples }) => examples?.some(opensAlike))?.name;
}

/** A title is one short line. */
export const asTitle = (text: string): string => oneLine(text, LONGEST_TITLE);

/** The request's first line, without the marks of a Markdown heading. */
export function titleOf(text: string): string {
  const [firstLine = ''] = text
    .replace(/^\s*#+\s+/, '')
    .trimStart()
    .split('\n');
  return asTitle(firstLine);
}
