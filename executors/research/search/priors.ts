/** Factors on a passage's score. Documentation is likelier to hold an answer than code, tests or a list of links. */
import type { Matcher } from '../../shared/terms.ts';
import { isNamedLikeTest } from '../../shared/test-files.ts';
import type { Document } from '../types.ts';

const CODE_PRIOR = 0.7;
const TEST_PRIOR = 0.6;
const CHANGE_LOG_PRIOR = 0.7;
/** For a passage that only points elsewhere: a table of contents, or a file's imports. */
const POINTERS_PRIOR = 0.5;

const CHANGE_LOG = /(^|\/)(change(log|s)|history|news|release[-_]?notes)[^/]*(\/|$)/i;
const IMPORT =
  /^\s*(?:import\b|from \S+ import |export .* from |\} from |use \w+::|using [\w.]+;|#include |require[ (_]|.* = require\()/;
/** A passage with fewer characters of prose than this for each listed link is taken for a table of contents. */
const CHARACTERS_PER_LINK = 80;

/** Tests and change logs are not marked down if the question speaks of them. */
export function priorOfFile(kind: Document['kind'], name: string, matcher: Matcher): number {
  const isAskedAbout = (words: string): boolean => matcher.hits(words).length > 0;
  let prior = kind === 'code' ? CODE_PRIOR : 1;
  if (isNamedLikeTest(name) && !isAskedAbout('tests specs fixtures')) prior *= TEST_PRIOR;
  const [changeLog] = CHANGE_LOG.exec(name) ?? [];
  if (changeLog && !isAskedAbout(changeLog)) prior *= CHANGE_LOG_PRIOR;
  return prior;
}

function isListedLink(line: string): boolean {
  return /^\s*([-*]|\d+\.) +\[/.test(line) && line.includes('](') && line.trimEnd().endsWith(')');
}

/** `proseLength` is its length without the targets of its links. */
export function priorOfPassage(kind: Document['kind'], text: string, proseLength: number): number {
  const lines = text.split('\n').filter((line) => line.trim());
  const onlyPoints =
    kind === 'code'
      ? lines.filter((line) => IMPORT.test(line)).length * 2 >= lines.length
      : lines.filter(isListedLink).length * CHARACTERS_PER_LINK > proseLength;
  return onlyPoints ? POINTERS_PRIOR : 1;
}
