/** Factors on a passage's score. Documentation is likelier to hold an answer than code, a change log or a list of links. */
import type { Document } from './types.ts';

const CODE_PRIOR = 0.75;
const CHANGE_LOG_PRIOR = 0.7;
const CONTENTS_PRIOR = 0.6;

const CHANGE_LOG = /(^|\/)(change(log|s)|history|news|release[-_]?notes)[^/]*(\/|$)/i;
/** A passage with fewer words than this for each listed link is taken for a table of contents. */
const WORDS_PER_LINK = 12;

/** A change log is not marked down if the question has a word of its name. */
export function priorOfFile(kind: Document['kind'], name: string, isNamedInQuestion: boolean): number {
  let prior = 1;
  if (kind === 'code') prior *= CODE_PRIOR;
  if (CHANGE_LOG.test(name) && !isNamedInQuestion) prior *= CHANGE_LOG_PRIOR;
  return prior;
}

function isListedLink(line: string): boolean {
  return /^\s*([-*]|\d+\.) +\[/.test(line) && line.includes('](') && line.trimEnd().endsWith(')');
}

export function priorOfPassage(text: string, wordCount: number): number {
  const linkCount = text.split('\n').filter(isListedLink).length;
  return linkCount * WORDS_PER_LINK > wordCount ? CONTENTS_PRIOR : 1;
}
